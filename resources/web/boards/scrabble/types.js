// The shapes of what the computer sends for Scrabble. Only the type checker reads this file.
// A tile is one character, "?" for a blank. A blank that stands for a letter is its lower case.
// A square is its index, counted along the rows.

/** @typedef {[number, string][]} Laid Squares and their letters, oldest first. */
/** @typedef {[number, boolean]} Caret Where the next tile goes, and whether that is across. */
/** @typedef {Record<string, {face: string, notation: string, value: number}>} Kinds */

/**
 * @typedef {object} Card
 * @property {string} title
 * @property {string} total
 * @property {[string, string, string][]} items Each word, its points and its tone.
 * @property {string} note
 */

/**
 * What a draft comes to.
 * @typedef {object} Scored
 * @property {Card} card
 * @property {string} move Empty if tiles may not lie that way.
 * @property {number | null} end The last square of its word.
 */

/** @typedef {{label: string, points: number | null, draft: Laid, swap: string}} Suggestion */

/**
 * @typedef {object} Position
 * @property {number} number Which game of the session this is.
 * @property {string[]} premiums
 * @property {Kinds} kinds In the order of the alphabet.
 * @property {string} letters One for each square, "." for an empty one.
 * @property {{squares: number[], end: number, points: number, judged: boolean} | null} [last]
 * @property {string} rack
 * @property {Laid} submitted This player's draft, while the host judges it.
 * @property {{arrange: boolean, draft: boolean, move: boolean, swap: number, challenge: string}} may
 *   `swap` is how many tiles, and `challenge` which words.
 * @property {string} passWarning Empty if a pass changes no tile.
 * @property {Card} card For when there is no draft.
 * @property {string[]} toJudge Only for the host.
 * @property {number} bag
 * @property {Record<string, number>} unseen
 * @property {{inForce: string, secret: boolean}} words
 */

export {};
