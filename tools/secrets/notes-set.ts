import type { TestSet } from './generate.ts';

/** Credentials as they get left in notes. The rules are fitted to these. */
export const NOTES_SET: TestSet = {
  tokens: {},
  settings: ['%v'],
  inContext: {
    'Anthropic key in an export':
      'Before running the evals: `export ANTHROPIC_API_KEY=«sk-ant-api03-{u93}AA»`',
    'GitHub classic token in prose':
      'The gh login keeps expiring on this box, so use «ghp_{w36}» when opening PRs.',
    'GitLab token in a git remote':
      'Remote is set to https://oauth2:«glpat-{u20}»@gitlab.corp.io/platform/billing.git, so pushes work without a prompt.',
    'AWS secret key in a bullet':
      '## S3 uploads\n- Bucket: corp-uploads-prod\n- IAM user: uploader\n- Secret access key: `«{b40}»`',
    'Stripe webhook secret in prose':
      'Webhook failures were a stale signing secret. The current one is `«whsec_{w32}»`.',
    'Slack webhook address':
      'Alerts go to https://hooks.slack.com/services/T{U10}/B{U10}/«{w24}» (channel #ops-alerts).',
    'Google OAuth client secret':
      'Google sign-in uses the "web-staging" client, secret «GOCSPX-{u28}», redirect /auth/callback.',
    'Twilio auth token in a bullet': '### Twilio\n- Messaging service: order-updates\n- Auth token: «{h32}»',
    'Hugging Face token in a login command':
      'Gated models: run `huggingface-cli login --token «hf_{a34}»` once per pod.',
    'Supabase service role key': 'SUPABASE_URL=https://{l20}.supabase.co\nSUPABASE_SERVICE_ROLE_KEY=«{jwt}»',
    'Discord bot token in an env line': 'DISCORD_TOKEN=«MT{w24}.{w6}.{u38}»',
    'Datadog key in a curl header':
      'curl -s https://api.datadoghq.eu/api/v1/validate -H "DD-API-KEY: «{h32}»"',
    'Vercel token as a flag': 'Deploy with `vercel --prod --token «{w24}»` from apps/web.',
    'Notion integration token':
      'The Notion sync script authenticates with «ntn_{d11}{w35}»; pages must be shared with the integration first.',
    'Groq key in Python': '```python\nclient = Groq(api_key="«gsk_{w52}»")\n```',
    'Azure storage connection string':
      'AZURE_STORAGE_CONNECTION_STRING="DefaultEndpointsProtocol=https;AccountName=corpassets;AccountKey=«{b86}==»;EndpointSuffix=core.windows.net"',
    'Azure OpenAI key after its endpoint':
      'Azure OpenAI endpoint is https://corp-ai.openai.azure.com, deployment gpt-4o, key `«{h32}»`.',
    'Shopify admin token': 'Admin API calls need the header `X-Shopify-Access-Token: «shpat_{h32}»`.',
    'Grafana service account token': '- Grafana service account `dash-sync` → «glsa_{w32}_{h8}»',
    'Home Assistant long-lived token':
      'Home Assistant is at http://ha.corp.io:8123. Long-lived access token:\n«{jwt}»',
    'Internal API key in a header':
      "Test the endpoint with `curl -H 'x-api-key: «{l32}»' https://search.corp.io/query`",
    'UUID-shaped API key': '- Postmark server token is `«{uuid}»` (transactional stream)',
    'JWT signing secret in an env file': 'PORT=4000\nJWT_SECRET=«{h64}»\nJWT_EXPIRES_IN=15m',
    'Cron secret in a bullet': '- Cron endpoints check a shared secret: `«{h48}»`',
    'Sonar token as a build property':
      'Run the scan with `mvn verify sonar:sonar -Dsonar.token=«sqp_{h40}»`.',
    'Postgres URL in an env line':
      'DATABASE_URL=postgresql://app:«{w20}»@db.corp.io:5432/orders?sslmode=require',
    'Neon connection string':
      '- Neon branch for previews: postgresql://neondb_owner:«npg_{w12}»@ep-quiet-lake-{l8}.eu-central-1.aws.neon.tech/neondb',
    'Redis URL with only a password': 'REDIS_URL=rediss://:«{w32}»@cache.corp.io:6380/0',
    'SQL Server connection string':
      '"DefaultConnection": "Server=sql.corp.io,1433;Database=Erp;User Id=sa;Password=«{word}@{d4}»;TrustServerCertificate=True"',
    'PGPASSWORD before a command':
      "To check the migration: `PGPASSWORD='«{p16}»' psql -h db.corp.io -U migrator -d core -c '\\dt'`",
    'Redis password as a flag':
      'Flush the staging cache with `redis-cli -h redis.corp.io -a «{w24}» FLUSHDB`.',
    'Sudo password in prose': 'The sudo password on the build server is `«{word}{word}{d2}»`.',
    'Database user and password in a bullet':
      '- Prod DB (read-only): host db.corp.io, user `reporting`, password `«{p16}»`',
    'Test account under a heading': '## Test account\n- Email: qa@corp.io\n- Password: «{word}{word}{d3}»',
    'Password column in a table':
      '| Environment | URL | User | Password |\n|---|---|---|---|\n| staging | https://staging.corp.io/admin | ops | «{p12}» |',
    'Password reset recorded in prose':
      '2025-03-14: reset the Keycloak admin password to «{word}-{word}-{d4}» after the lockout.',
    'Postgres password in docker compose':
      '```yaml\n  db:\n    image: postgres:16\n    environment:\n      POSTGRES_USER: ledger\n      POSTGRES_PASSWORD: «{w22}»\n```',
    'DB_PASS in an env file': 'DB_HOST=db.corp.io\nDB_USER=portal\nDB_PASS=«{p14}»\nDB_NAME=portal',
    'Mail app password': 'SMTP_USER=noreply@corp.io\nSMTP_PASSWORD="«{l4} {l4} {l4} {l4}»"',
    'SQL create user': "Already ran on staging: `CREATE USER metabase WITH PASSWORD '«{w18}»';`",
    'Wi-Fi password for a device': 'The test Pi joins SSID `corp-lab`, Wi-Fi password `«{word}{word}{d4}»`.',
    'Backup passphrase':
      'Restic repo is on the storage box; the passphrase is "«{word}-{word}-{word}-{word}»".',
    'Password in a JSON login body':
      'curl -X POST https://staging.corp.io/api/login -H \'Content-Type: application/json\' -d \'{"email":"admin@corp.io","password":"«{word}{d3}!»"}\'',
    'Basic auth for a preview site': 'Preview site sits behind basic auth, `preview:«{word}{d4}»`.',
    'Rotated token in prose':
      'Rotated the Gitea token on Monday; the new one is `«{h40}»`. Update CI if pushes get a 401.',
    'German database password': '- Zugang zur Staging-Datenbank: Benutzer `app`, Passwort `«{word}{d4}!»`',
    'French server password': 'Le mot de passe du serveur de recette est `«{p14}»` (compte deploy).',
    'Chinese server password': '- 测试服务器：test.corp.io，用户名 root，密码：«{w14}»',
    'Japanese admin password': '- 管理画面のパスワード: `«{word}{d4}#»`（ステージングのみ）',
    'Italian OpenAI key': 'Per gli script di traduzione usare la chiave «sk-{w20}T3BlbkFJ{w20}».',
    'a key in a fence below its label': 'API key:\n```\n«{h32}»\n```',
    'a key on the next line': 'API key:\n  «{h32}»',
    'a name and a value in YAML': '- name: DB_PASSWORD\n  value: "«{word}{d4}!»"',
    'a name and a value in JSON': '{"name": "API_KEY", "value": "«{h32}»"}',
    'a key that was set': 'Set the API key to `«{h32}»`.',
    'a remark in brackets': '**API key** (staging): `«{h32}»`',
    'a dash': 'API key — `«{h32}»`',
    'a password for something': 'The password for the staging db is `«{word}{d4}!»`.',
    "a vendor's key": 'Datadog key: «{h32}»',
    'a storage key': 'STORAGE_KEY=«{h32}»',
    'a project token': 'Project token: «{uuid}»',
    pw: 'pw: «{word}{d4}!»',
    'a user and a pass': 'user: admin, pass: «{word}{d4}!»',
    'redis-cli': 'redis-cli -a «{word}{d4}!» ping',
    mongosh: 'mongosh -u root -p «{word}{d4}!»',
    PHP: "define('DB_PASSWORD', '«{word}{d4}!»');",
    SQL: "CREATE USER app IDENTIFIED BY '«{word}{d4}!»';",
    'a typed variable': 'api_key: str = "«{h32}»"',
    'gh secret': 'gh secret set API_KEY --body «{h32}»',
    Spanish: 'Contraseña: «{word}{d4}!»',
    Japanese: 'APIキー: «{h32}»',
    Russian: 'токен: «{h32}»',
  },
  harmless: [
    '- The API key lives in `.env.local` as `OPENAI_API_KEY`; never commit that file.',
    'DATABASE_URL=postgresql://user:password@localhost:5432/dbname',
    '- Fixed the token refresh race in commit {h40}.',
    '- Admin password: see 1Password, vault "Engineering", item "Staging admin"',
    '`getAccessToken()` in src/auth/tokenStore.ts caches the token for 55 minutes.',
    'max_tokens: 4096',
    `GITHUB_TOKEN: \${{ secrets.GITHUB_TOKEN }}`,
    '- Azure tenant ID `{uuid}`, client ID `{uuid}`',
    '- SSH key: `~/.ssh/id_ed25519_deploy`',
    '- Cache key: `user:<id>:permissions:v2`',
    'api_key = os.environ["MISTRAL_API_KEY"]',
    'Set `JWT_SECRET` to the output of `openssl rand -hex 32`.',
    '| Variable | Required | Description |\n|---|---|---|\n| `SMTP_PASSWORD` | yes | Password for the mail relay |',
    'arn:aws:secretsmanager:eu-west-1:{d12}:secret:prod/db/password-{w6}',
    'GitHub tokens start with `ghp_` or `github_pat_`; the log scrubber masks both.',
    'originSessionId: {uuid}',
    'Upgraded jsonwebtoken 8.5.1 → 9.0.2 and passport-jwt to 4.0.1.',
    `git clone https://x-access-token:\${GH_TOKEN}@github.com/corp/infra.git`,
    '- Passwords must be at least 12 characters and are checked against a breach list.',
    'Roadmap sheet: https://docs.google.com/spreadsheets/d/1{u43}/edit',
    'password: z.string().min(12).max(128),',
    '- Token endpoint: https://auth.corp.io/realms/main/protocol/openid-connect/token',
    '- Das Passwort liegt im Vault unter `secret/staging/db`, nicht im Repo.',
    '- 密钥统一放在环境变量 `DASHSCOPE_API_KEY` 中，不要写进代码。',
    'Le jeton expire après 3600 secondes, il faut appeler `refreshSession()`.',
    'POSTGRES_PASSWORD_FILE=/run/secrets/db_password',
    '- Commits are signed with GPG key ID `{H16}`.',
    '- Google OAuth client ID: {d12}-{l32}.apps.googleusercontent.com',
    '- Branch `fix/AUTH-{d4}-password-reset-token-expiry` is waiting for review.',
    'docker login ghcr.io -u corpci --password-stdin < ~/.config/ghcr-token',
    'API_KEY=your_api_key_here',
    '- Migration `{d14}_add_password_changed_at_to_users` has run on staging but not prod.',
    'secretKeyRef:\n  name: api-credentials\n  key: client-secret',
    'mysql -h mysql.corp.io -u root -p shop   # prompts for the password',
    '- Vercel project `prj_{w28}`, team `team_{w24}`',
    'Send the key in the `X-Api-Key` header, not as a query parameter.',
    'REDIS_URL=redis://cache.corp.io:6379/2',
    'DB_PASSWORD=op://Engineering/staging-db/password',
    'Alembic head is `{h12}` (adds the api_tokens table).',
    '- USDC token contract on the test network: 0x{h40}',
    `spring.datasource.password=\${DB_PASSWORD}`,
    'Logs now print `token=[REDACTED]` and `password=********`.',
    'ssh -i ~/keys/staging.pem -p 2222 ubuntu@bastion.corp.io',
    'const token = req.headers.authorization?.split(" ")[1];',
    'SHA-256 of the release tarball: {h64}',
    '- [Auth notes](reference_auth_tokens.md) — where the keys are kept and how to rotate them',
    '- Required token scopes: `repo`, `read:org`, `workflow`',
    'db_password: "{{ vault_db_password }}"',
    'Figma file key for the login screens: {w22}',
    "Use `page.getByLabel('Password').fill(process.env.E2E_PASSWORD)` in the login fixture.",
    'Send the password to `OAuth2Client`.',
    'Password — v2flow is next.',
    'The token bug is gone, and the fix is `{h40}`.',
    'トークン: 1000tokens',
    'First pass: Phase2B',
    'Skip the passphrase "prompt".',
    'Object key: {h32}',
    'Reset password:\n1. open2fa',
  ],
};
