export interface AgentConfig {
  name?: string;
  dir?: string;
  configDir?: string;
  agent?: string;
  settings?: string;
  bare?: boolean;
}

export interface LintConfig {
  inheritedBudget?: number;
  perTurnBudget?: number;
  nearCap?: number;
  maxWarnings?: number;
  baseline?: string;
  rules?: Record<string, 'off' | 'info' | 'warning' | 'error'>;
  ignore?: (string | { files?: string[]; rules?: string[]; agents?: string[] })[];
}

export interface Config {
  $schema?: string;
  clientVersion?: string;
  agents?: AgentConfig[];
  discover?: boolean;
  split?: { memoryRoot?: string; assign?: Record<string, string | string[]> };
  pointers?: { only?: string[]; keep?: string[]; all?: boolean; inline?: boolean };
  distill?: { budget?: number; full?: boolean; keep?: string[]; drop?: string[] };
  lint?: LintConfig;
}
