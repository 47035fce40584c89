// English needs no words. A browser that asks for another language is sent that in place of this.

/** @type {{language: string, words: Record<string, string[]>}} */
export default { language: "en", words: {} };
