const ARMOUR = ['-----BEGIN PRIVATE', 'KEY-----'].join(' ');

/** Starts of patterns, and what they repeat. A pattern that is not linear is slow on one of them, over and over. */
const UNITS = [
  ...[
    'a',
    'aB3',
    'a-',
    'a_',
    'a.',
    ' ',
    '\n',
    '1',
    '"',
    '*',
    'eyJ',
    '-eyJaaaaaaaaa',
    'eyJaaaaaaaaa.',
    'SG.aaaa.',
    'xoxb-',
  ],
  ...[
    'sk-',
    'sk_a1B2',
    'ghs_1_',
    'glpat-',
    'hvs.',
    'Maaaaaaa-',
    'ops_ey',
    'key=',
    'password=',
    'password="',
    'password ',
  ],
  ...[
    'token: a',
    'key_a',
    'key ',
    'key: \n',
    'redis-cli -',
    'key for ',
    '_API=',
    'AAAA',
    'secret_access_key ',
    '://',
    '://a:',
    'a://a:a@',
    'postgres://',
    'curl ',
    'curl -u a',
    'mysql',
    'mysql -p',
  ],
  ...[
    '|token|',
    '|token|\n',
    '|token|\n|-|\n',
    'login: a',
    'Cookie: ',
    'authorization: ',
    ARMOUR,
    `${ARMOUR}\n${'aB3x'.repeat(16)}`,
    `${'aB3x'.repeat(16)}\n`,
  ],
];

/** Each opens with a token, so that it is scanned in full. The last has a new password in every line. */
export const hostileTexts = (token: string, chars: number): [name: string, text: string][] => [
  ...UNITS.flatMap((unit): [string, string][] => {
    const run = unit.repeat(chars / unit.length);
    return [
      [unit, `${token} ${run}`],
      ...(unit.length <= 3
        ? [
            [
              `after starts: ${unit}`,
              `${token} ${ARMOUR}${run.slice(chars / 2)} password=${run.slice(chars / 2)}`,
            ] as [string, string],
          ]
        : []),
    ];
  }),
  [
    'passwords',
    `${token}\n${Array.from({ length: chars / 24 }, (_, at) => `DB_PASSWORD=Maple${at}x`).join('\n')}`,
  ],
];
