import type { TestSet } from './generate.ts';

/** More notes of that kind, by a model that had not seen the rules. Fit no rule to them, or their score means nothing. */
export const HELD_OUT_SET: TestSet = {
  tokens: {},
  settings: ['%v'],
  inContext: {
    'OpenAI project key in a bullet': '- OpenAI key for the embeddings job: «sk-proj-{u74}T3BlbkFJ{u74}»',
    'GitHub fine-grained token in MCP config':
      '"github": {\n  "command": "npx",\n  "args": ["-y", "@modelcontextprotocol/server-github"],\n  "env": { "GITHUB_PERSONAL_ACCESS_TOKEN": "«github_pat_11{U20}_{w59}»" }\n}',
    'AWS secret key in a credentials file':
      '```ini\n[staging]\nregion = eu-west-1\naws_secret_access_key = «{b40}»\n```',
    'Stripe live key in an env file':
      '```\n# .env.production\nSTRIPE_SECRET_KEY=«sk_live_51{w97}»\nSTRIPE_CURRENCY=eur\n```',
    'Slack bot token in a bullet': '- Deploy bot posts to #releases with «xoxb-{d12}-{d13}-{w24}»',
    'Google API key in a bullet': '- **Gemini**: `«AIzaSy{u33}»` (free tier, 15 requests a minute)',
    'SendGrid key as SMTP login':
      'Mail goes through smtp.sendgrid.net:587, user `apikey`, pass `«SG.{u22}.{u43}»`.',
    'npm token in npmrc':
      'Publishing needs this line in ~/.npmrc:\n//registry.npmjs.org/:_authToken=«npm_{w36}»',
    'PyPI token in a twine command':
      'Release: `twine upload -u __token__ -p «pypi-AgEIcHlwaS5vcmc{u150}» dist/*`',
    'Telegram bot token in a bullet': '- Telegram bot @corp_status_bot, token «{d10}:AA{u33}»',
    'Cloudflare token in prose': 'Cloudflare API token (DNS edit on corp.io only): `«{u40}»`',
    'DigitalOcean token in a command': 'doctl auth init -t «dop_v1_{h64}»',
    'Linear key in a table':
      '| Service | Key | Notes |\n|---|---|---|\n| Linear | «lin_api_{w40}» | team ENG |',
    'OpenRouter key as a fallback':
      '- Fallback provider is OpenRouter («sk-or-v1-{h64}»), about $20 of credit left',
    'Resend key in a bullet': '- Resend API key: «re_{w8}_{w24}» (domain mail.corp.io is verified)',
    'Azure client secret in a bullet':
      '- App registration `reports-sync`, tenant {uuid}\n- Client secret: «{w3}8Q~{u34}» (expires in March)',
    'Jira token in curl basic auth':
      'curl -u bot@corp.io:«ATATT3xFfGF0{u171}={H8}» https://corp.atlassian.net/rest/api/3/myself',
    'Vault token in an export':
      'export VAULT_ADDR=https://vault.corp.io:8200\nexport VAULT_TOKEN=«hvs.{u90}»',
    'Docker Hub token piped to login': 'echo «dckr_pat_{u27}» | docker login -u corpci --password-stdin',
    'Bearer token in a curl command':
      '```bash\ncurl -H "Authorization: Bearer «{w40}»" https://api.corp.io/v2/orders?limit=5\n```',
    'API key in a query string':
      'Weather data comes from https://api.openweathermap.org/data/2.5/weather?q=Oslo&appid=«{h32}»',
    'Token in an MCP add command':
      'claude mcp add --transport http tickets https://mcp.corp.io/mcp --header "Authorization: Bearer «{u43}»"',
    'NextAuth secret in prose':
      'Sessions broke because NEXTAUTH_SECRET differed between instances. Both now use `«{b43}=»`.',
    'DeepSeek key in a config':
      'llm:\n  provider: deepseek\n  base_url: https://api.deepseek.com\n  api_key: «sk-{h32}»',
    'Private key pasted in a note':
      'Deploy key for the docs repo:\n-----BEGIN OPENSSH PRIVATE KEY-----\n«{b70}\n{b70}\n{b70}\n{b70}\n{b52}»\n-----END OPENSSH PRIVATE KEY-----',
    'Postgres URL in a psql command':
      'Read replica: `psql postgres://readonly:«{word}{d4}»@replica.corp.io/analytics`',
    'MongoDB connection string':
      'Mongo cluster: `mongodb+srv://svc_catalog:«{w16}»@cluster0.mongo.corp.io/catalog?retryWrites=true&w=majority`',
    'RabbitMQ broker address': 'Celery broker is amqp://worker:«{l14}»@mq.corp.io:5672/prod',
    'Spring datasource password':
      'spring.datasource.url=jdbc:mysql://db.corp.io:3306/crm\nspring.datasource.username=crm\nspring.datasource.password=«{p14}»',
    'MySQL password attached to the flag':
      'Backup: mysqldump -h mysql.corp.io -u root -p«{word}{d3}{a3}» shop > shop.sql',
    'sshpass command': "sshpass -p '«{word}{d4}!»' ssh deploy@build01.corp.io 'systemctl restart api'",
    'Password piped to sudo':
      "Restart nginx without a prompt: `echo '«{word}#{d3}»' | sudo -S systemctl restart nginx`",
    'Admin login as email slash password': '- Admin login: admin@corp.io / «{word}{d4}!»',
    'Bold password label': '**URL:** https://grafana.corp.io\n**User:** admin\n**Password:** `«{w18}»`',
    'Credentials in brackets after a service':
      'MinIO console runs on https://files.corp.io:9001 (creds: `storage-admin` / `«{w20}»`).',
    'Log in as and with':
      'For browser tests, log in as `e2e-runner` with password "«{word}_{d4}#»" and pick the Demo workspace.',
    'Root password in docker run':
      'docker run -d --name wiki-db -e MYSQL_ROOT_PASSWORD=«{l16}» -p 3306:3306 mysql:8',
    'Elasticsearch basic auth in curl':
      'Cluster health: `curl -k -u elastic:«{u20}» https://es.corp.io:9200/_cluster/health`',
    'Kubernetes secret from a literal':
      'kubectl -n payments create secret generic db-auth --from-literal=password=«{w24}»',
    'Android keystore password':
      '- Release keystore is android/app/upload.jks, alias `upload`, store password «{word}{d6}»',
    'Short pw label': '- NAS: nas.corp.io, user backup, pw «{w12}»',
    'Root password for a VPS': '**VPS**: `ssh root@vps1.corp.io` (password: «{p16}»)',
    'Password in a Python connect call':
      'conn = psycopg2.connect(host="dw.corp.io", dbname="warehouse", user="etl", password="«{p18}»")',
    'Token in a memory file with front matter':
      '---\nname: n8n access\ndescription: How to call the workflow API\ntype: reference\n---\nBase URL is https://n8n.corp.io/api/v1 and the API key is «{jwt}».',
    'Key in a PowerShell variable': '$env:MISTRAL_API_KEY = "«{w32}»"',
    'Spanish admin password':
      'Panel de administración en https://admin.corp.io, usuario: soporte, contraseña: «{word}{d4}*»',
    'Portuguese database password':
      '- Banco de homologação: db.corp.io, usuário `erp`, senha `«{word}@{d4}»`',
    'Chinese API key': '通义千问的 API 密钥是 «sk-{h32}»，调用时走兼容模式接口。',
    'Russian API token': 'Токен для API склада: «{w40}», передавать в заголовке X-Auth.',
    'Korean database password': '- 운영 DB 계정: `svc_app`, 비밀번호: `«{p12}»`',
  },
  harmless: [
    'export ANTHROPIC_API_KEY=sk-ant-...',
    'curl -H "Authorization: Bearer $API_TOKEN" https://api.corp.io/v2/orders',
    '- Password hashing: argon2id, 64 MiB, 3 iterations',
    'STRIPE_SECRET_KEY=sk_test_xxxxxxxxxxxxxxxxxxxxxxxx',
    '- Access token TTL: 15m; refresh token TTL: 30d',
    '- Tokenizer: `cl100k_base`',
    '- Cloudflare zone ID: {h32}',
    'Image pinned to `ghcr.io/corp/api@sha256:{h64}`.',
    'The password reset flow is in `app/controllers/passwords_controller.rb`.',
    '- Primary key is `order_id`; the idempotency key is a UUID made by the client.',
    '- Auth: OAuth2 with PKCE, tokens kept in httpOnly cookies',
    'PGPASSWORD="$DB_PASSWORD" psql -h db.corp.io -U app -d orders',
    '- Secret name: `prod/payments/stripe-api-key` (Secrets Manager, eu-west-1)',
    '- KMS key ID: {uuid}',
    '- Stripe price for the Pro plan: `price_1{w23}`',
    '- Design tokens are in `packages/ui/tokens.json`; use `--color-primary-500`, not hex values.',
    'If you see `password authentication failed for user "app"`, the tunnel points at the wrong database.',
    '"env": { "NOTION_TOKEN": "<your-notion-token>" }',
    '- Host key fingerprint: SHA256:{b43}',
    '- Notion database ID for the bug tracker: `{h32}`',
    "kubectl -n payments get secret db-auth -o jsonpath='{.data.password}' | base64 -d",
    'The Datadog API key was rotated on 2025-02-11; the old one is revoked.',
    '- La contraseña se pide al arrancar; no la guardes en el archivo de configuración.',
    '- パスワードは bcrypt（cost 12）でハッシュ化する。',
    '- A senha do banco fica na variável `DB_PASSWORD`, definida no painel de deploy.',
    'uses: actions/checkout@{h40} # v4.2.2',
    'GOOGLE_APPLICATION_CREDENTIALS=./config/service-account.json',
    'fetch(url, { credentials: "include" }) is needed or the session cookie is dropped.',
    'All 214 tests pass: `pytest tests/auth/test_api_keys.py -q`',
    'export VAULT_TOKEN=$(vault login -method=oidc -token-only)',
    '- Sudo on the build box is passwordless for the `deploy` user.',
    'The last run used 182,400 input tokens and 9,100 output tokens on claude-sonnet-4-5-20250929.',
    '- Slack channel for auth incidents: #sec-alerts (C{U10})',
    '"integrity": "sha512-{b86}=="',
    'password = var.db_master_password',
    '- Session token is stored in localStorage under the key `corp.auth.v3`.',
    '- Password: (ask the platform team)',
    '- JWT algorithm: RS256, public keys at `/.well-known/jwks.json`',
    '- EC2 bastion i-0{h16}, key pair `corp-bastion-2024`',
    'Support asked for the failing request ID: req_{w24} (401, invalid key).',
    '- The i18n key `auth.login.passwordPlaceholder` is missing in fr.json.',
    '- DynamoDB partition key: `TENANT#<tenantId>`, sort key: `ORDER#<createdAt>`',
    '- Token bucket: 100 requests a minute per API key, burst of 20',
    '- Apple team ID {U10}; the signing key file is in the CI secure store as `AuthKey.p8`.',
    '**Why:** a key leaked through a debug log last quarter.\n**How to apply:** never print env vars or auth headers.',
    'mongodb+srv://<username>:<password>@cluster0.mongo.corp.io/catalog',
    'wrangler secret put WEBHOOK_SIGNING_SECRET --env production',
    '- sshd has `PasswordAuthentication no`; login is by key only.',
    '| Service | Auth | Where the secret is |\n|---|---|---|\n| Billing | mTLS | Vault, `kv/billing/cert` |',
    '- Sentry issue API-{d3}: `TokenExpiredError` in `verifyRefreshToken`, event {h32}',
  ],
};
