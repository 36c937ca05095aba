import * as lists from 'stopword';

export { lists };
