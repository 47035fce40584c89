// The shapes of what the computer sends. Only the type checker reads this file.

/**
 * @typedef {object} TablePart
 * @property {string} instance
 * @property {string} name
 * @property {string} game
 * @property {string} title
 * @property {string} script The module under boards/ that draws it.
 * @property {string} me
 * @property {boolean} live False once the session has ended.
 * @property {boolean} paused
 * @property {boolean} playing Has a seat in an unfinished turn-based game.
 * @property {boolean} buttons Whether to show the game's own buttons. A watcher gets none.
 * @property {boolean} cutOff
 */

/** @typedef {{seconds: number, running: boolean, low: boolean, penalty: number}} Clock */

/**
 * @typedef {object} Player
 * @property {string} name
 * @property {string} initial
 * @property {string} colour
 * @property {string} piece
 * @property {number | null} score
 * @property {string | null} level
 * @property {boolean} seated
 * @property {boolean} present
 * @property {boolean} out
 * @property {boolean} host
 * @property {boolean} at_this_screen
 * @property {boolean} to_move
 * @property {boolean} winner
 * @property {number} wins
 * @property {Clock[]} clocks
 */

/** @typedef {{do: string} & Record<string, unknown>} Request */
/** @typedef {{label: string, move?: string, request?: Request, confirm?: string}} Offer */
/** @typedef {{move: string, text: string}} Hint */
/** @typedef {{id: string, title: string, blurb: string}} Game */

/**
 * A message if it has a sender, and otherwise a notice.
 * @typedef {object} Line
 * @property {number} [number] Its place among all that this guest has had at the table.
 * @property {string} text
 * @property {string} [sender]
 * @property {string | null} [to]
 * @property {boolean} [important]
 * @property {string} [ends] The text of an important notice that no longer holds.
 */

/**
 * Each is sent when it changes. Which are there depends on `screen`.
 * @typedef {object} Parts
 * @property {"name" | "waiting" | "lobby" | "table"} screen
 * @property {string} [key] The link's secret.
 * @property {Game[]} [games] Only on a server.
 * @property {Welcome} welcome
 * @property {Lobby} lobby
 * @property {TablePart} table
 * @property {number[]} at Names the position on show.
 * @property {{text: string, mine: boolean}} status
 * @property {Player[]} players
 * @property {[number, string, string, number | null][]} moves Number, player, move and points.
 * @property {{text: string, offers: Offer[]}} banner
 * @property {{result: string, scores: string, tally: string, rematch: string}} [ending]
 * @property {Record<string, boolean>} commands Those on offer, and whether each is switched on.
 * @property {{others: string[], closed: string}} chat
 */

/**
 * @typedef {object} Welcome
 * @property {string} name
 * @property {string} game
 * @property {string} title
 * @property {string} note
 * @property {string} problem
 * @property {boolean} [password] Whether one is needed.
 */

/**
 * @typedef {object} Lobby
 * @property {string} me
 * @property {boolean} encrypted
 * @property {boolean} canCreate
 * @property {Session[]} sessions
 * @property {Tournament[]} tournaments
 * @property {Record<string, string>} names The name to suggest for a session of each game.
 * @property {string} oversight What the owner can see.
 * @property {string} announcement
 * @property {string} problem
 */

/**
 * @typedef {object} Session
 * @property {string} instance
 * @property {string} name
 * @property {string} game
 * @property {string} title
 * @property {string[]} players
 * @property {boolean} secure
 * @property {boolean} canJoin
 */

/**
 * @typedef {object} Tournament
 * @property {string} id
 * @property {string} name
 * @property {string} game
 * @property {string} summary
 * @property {string} status
 * @property {string} me This person's name in the standings, if they are there.
 * @property {boolean} entered
 * @property {boolean} canEnter
 * @property {string | null} table The instance of this person's game.
 * @property {string[]} headings
 * @property {string[][]} standings
 * @property {string} tieBreaks
 * @property {{title: string, round: number, table: number}[]} faults The games that a program lost by one.
 * @property {{first: string, second: string, score: string, note: string, table: string | null}[]} round
 */

/**
 * @typedef {object} Screen
 * @property {HTMLElement} element
 * @property {(parts: Parts, changed: Set<string>) => void} show
 * @property {() => void} [close]
 */

/**
 * What a board may use of its table.
 * @typedef {object} BoardHost
 * @property {(move: string, options?: {quiet?: boolean}) => Promise<boolean>} play Whether it
 *   was made. Unless `quiet`, the reason for a refusal is shown.
 * @property {(question: Record<string, unknown>) => Promise<any>} ask Goes to the `answer` of the
 *   board's other half, and fails with its reason.
 * @property {(text: string, options?: {refusal?: boolean}) => void} remark For the status line.
 * @property {() => void} chat Opens the chat, ready for typing.
 * @property {() => unknown} leave
 */

/**
 * What each module under boards/ exports as its default, built from a `BoardHost`.
 * @typedef {object} Board
 * @property {HTMLElement} element It is given all the room that there is.
 * @property {HTMLElement} [buttons] They go beside the status line.
 * @property {{title: string, element: HTMLElement}[]} [tabs] They follow Moves and Chat.
 * @property {(board: any, parts: Parts) => void} show `board` is its other half's `parts`.
 * @property {() => [string, () => void][]} [commands] Labels and actions, to head the menu.
 * @property {(hints: Hint[]) => void} [showHints]
 * @property {() => void} [close]
 */

export {};
