/** For each of secretlint's patterns, something that every match contains. A test checks these against its source. */
const CUES = [
  /A(?:3T.|KIA|GPA|IDA|ROA|IPA|NPA|NVA|SIA)[A-Z\d]{16}/,
  /secret_?access_?key/,
  /\b\d{4}-?\d{4}-?\d{4}\b/,
  /-----BEGIN/,
  /:x-oauth-basic@|_authToken=|hooks\.slack\.com/,
  // A password in a URL.
  /:\/\/[^\s:/]{1,256}:[^\s@/]{1,256}@/,
  /(?:xox.|xapp|sk-ant|glpat|tskey)-|T3BlbkFJ|ghs_\d/,
  /(?<![a-z])(?:SG|hv[bsr])\.|dapi[\da-f]{32}/,
  /(?:npm|gsk|hf|lin_api|ntn|shp..|[rs]k_(?:live|test)|gh[pousr]|github_pat|glc|glsa|ops|vc[pciark]|dckr_pat|figd|cf(?:k|ut|at))_[\w+/=-]{20}/,
];

/** Most projects have none of these, and loading secretlint takes longer than the rest of the search. */
export const SECRETLINT_CUE = new RegExp(CUES.map(({ source }) => source).join('|'), 'i');
