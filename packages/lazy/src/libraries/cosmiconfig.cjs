module.exports = require('cosmiconfig');
