import { words } from './words.ts';

/** Kinds of work, by the words of a heading. A definition that uses the same words does that work. */
export const WORK = {
  git: words(
    'git\\b, github\\b, commit, branch, pull requests?, prs?\\b, merg(?:e|ing), worktree, version control, push',
    'コミット, ブランチ, 提交, 分支, 커밋, 브랜치',
  ),
  release: words(
    'deploy, releas, publish, ci\\b, hosting, docker, kubernetes',
    'デプロイ, リリース, 部署, 发布, 배포',
  ),
  changelog: words('change ?log, release notes', '変更履歴, 更新日志'),
  commands: words(
    'commands\\b, build\\b, install, setup\\b, running\\b, run\\b',
    'コマンド, ビルド, 命令, 构建, 명령어, 빌드',
  ),
  testing: words('test(?:s|ing)?\\b, tdd\\b, coverage\\b, e2e\\b', 'テスト, 测试, 테스트'),
  code: words(
    `cod(?:e|ing)[ -](?:style|standards?|conventions?|quality|guidelines?|rules|changes), error handling, lint, type safety, logging\\b
    typescript, javascript, python, rust\\b, golang, java\\b, kotlin, swift\\b, ruby\\b, php\\b`,
    'コーディング, 编码规范, 代码规范, 代码风格, 코딩',
  ),
  dependencies: words(
    'dependenc(?!y (?:graph|injection|direction|flow|rule)), package manage',
    '依存, 依赖, 의존성',
  ),
  database: words('database, migrations?\\b, sql\\b, orm\\b', 'データベース, 数据库, 데이터베이스'),
  interface: words(
    'design system, ui\\b, ux\\b, css\\b, styling, colou?r, typography, brand, copywriting',
    'デザイン, 设计规范, 디자인',
  ),
  frontend: words('front-?end, react\\b, angular, vue\\b, svelte', 'フロントエンド, 前端, 프론트'),
  backend: words('back-?end, server-side', 'バックエンド, 后端, 백엔드'),
};
export type Work = keyof typeof WORK;

export const WORK_LABELS: Record<Work, string> = {
  git: 'git',
  release: 'CI and releases',
  changelog: 'the changelog',
  commands: 'commands',
  testing: 'tests',
  code: 'writing code',
  dependencies: 'dependencies',
  database: 'the database',
  interface: 'look and wording',
  frontend: 'the front end',
  backend: 'the back end',
};

/** A rule with one of these words binds whoever has a shell, whatever its job is. */
export const HARMFUL = words(
  'force, reset, stash, checkout, rebase, push, delet, destr, rm\\b, drop\\b, prod(?:uction)?\\b, secret, credential',
  '削除, 本番, 删除, 生产, 삭제',
);
