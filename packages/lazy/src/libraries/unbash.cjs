module.exports = require('unbash');
