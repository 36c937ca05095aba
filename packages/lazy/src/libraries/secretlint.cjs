module.exports = require('@secretlint/secretlint-rule-preset-recommend');
