// The types of the fireflies protocol. Generated from rpc.discover: do not edit.

/** A seat accepted an offer. If it was the last to, the next entry carries the offer out. */
export interface AcceptedEvent {
  type: "accepted";
  seat: number;
  kind: OfferKind;
}

/** A director gave a `reason` for ending the match. It is their own text, shown to all. */
export interface AdjudicatedEvent {
  type: "adjudicated";
  reason: string;
}

/** A token that a player aims at a seat. */
export interface AimAction {
  type: "aim";
  token: number;
  at: number;
}

/** A player aimed a token at another. */
export interface AimedEvent {
  type: "aimed";
  seat: number;
  token: number;
  at: number;
}

/** An `Analysis`, with its moves as text. */
export interface Analysis {
  score: number;
  line: string[];
  win_in: number | null;
  moves: Candidate[];
}

/** A report for each game. */
export interface Audit {
  reports: Report[];
}

/** A token that the seat `by` has aimed at the seat `at`. */
export interface Beam {
  by: number;
  at: number;
  token: number;
}

export type Board = HiveBoard | FlashlightsBoard | PlainBoard;

/** A kind of piece. Its value is its letter. */
export type Bug = "Q" | "S" | "B" | "G" | "A" | "M" | "L" | "P" | "F";

/** A `Candidate`, with its moves as text. */
export interface Candidate {
  action: string;
  score: number;
  line: string[];
  win_in: number | null;
}

/** Every word of one language. A list of templates has one, or one for each plural form. */
export interface Catalogue {
  language: string;
  languages: Record<string, string>;
  plural: number[];
  texts: Record<string, string[]>;
  keys: Record<string, string[]>;
  terms: Record<string, Record<string, string>>;
  params: Record<string, Record<string, string>>;
}

/** Chance: the token that is drawn, as its number of fireflies; 0 is a mosquito. */
export interface CatchAction {
  type: "catch";
  token: number;
}

/** A player drew a token, in Catch or in a contest. */
export interface CaughtEvent {
  type: "caught";
  seat: number;
  token: number;
}

export type Cell = [number, number];

/** The type of `CHANCE`. */
export type Chance = "chance";

/** A game's chart, for XState's `createMachine` and as a Mermaid diagram. */
export interface Charts {
  xstate: Record<string, unknown>;
  mermaid: string;
}

/** The time control, the seconds left as this was sent, and whose time runs, until when. */
export interface Clock {
  seconds: number;
  increment: number;
  per_move: boolean;
  refunds: boolean;
  left: number[];
  running: number | null;
  deadline: number | null;
}

/** Nothing. */
export type Closed = Record<string, never>;

/** All tokens went back into the field, and these players draw one each. */
export interface ContestBeganEvent {
  type: "contest_began";
  seats: number[];
}

/** A seat declined an offer, which no longer stands. */
export interface DeclinedEvent {
  type: "declined";
  seat: number;
  kind: OfferKind;
}

/** The dice's secret was written into the log. A feed never holds the secret itself. */
export interface DiceRevealedEvent {
  type: "dice_revealed";
}

/** The token that a player puts back. */
export interface DiscardAction {
  type: "discard";
  token: number;
}

/** A player put a token back into the field. */
export interface DiscardedEvent {
  type: "discarded";
  seat: number;
  token: number;
}

/** Chance: the woods tile that a player draws. */
export interface DrawAction {
  type: "draw";
  tile: Tile;
}

/** JSON-RPC's own codes, and ours: refused, not found, forbidden, past a limit, bad record. */
export type ErrorCode = -32700 | -32600 | -32601 | -32602 | -32603 | 1 | 2 | 3 | 4 | 5;

/** One thing that is wrong with a record or, as a note, that was forgiven. */
export interface Finding {
  ply: number | null;
  line: number | null;
  clause: string;
  message: string;
}

export type FlashlightsAction =
  | DrawAction
  | HideAction
  | LayAction
  | RollAction
  | CatchAction
  | DiscardAction
  | AimAction
  | ShineAction
  | SeekAction
  | RevealAction;

/** What a seat sees of Flashlights & Fireflies. `legal_actions[i]` is its `actions[i]`. */
export interface FlashlightsBoard {
  type: "flashlights";
  options: FlashlightsOptions;
  round: number;
  first: number;
  turn: number;
  players: SeenPlayer[];
  pile: number;
  field: number[];
  beams: Beam[];
  waiting: number[];
  target: number | null;
  left: number;
  contenders: number[];
  drawn: number[];
  legal_actions: FlashlightsAction[];
}

export type FlashlightsEvent =
  | TileDrawnEvent
  | HidEvent
  | TileLaidEvent
  | RolledEvent
  | CaughtEvent
  | DiscardedEvent
  | AimedEvent
  | ShoneEvent
  | SkippedEvent
  | SoughtEvent
  | RevealedEvent
  | FrozeEvent
  | ScaredEvent
  | SneakedEvent
  | RoundBeganEvent
  | ContestBeganEvent
  | GameOverEvent;

/** The options of a game of Flashlights & Fireflies. */
export interface FlashlightsOptions {
  players: number;
  trees: number;
  bats: number;
  raccoons: number;
  opossums: number;
  tokens: number[];
  mosquitoes: number;
  die: number[];
  track: number;
  first: number;
  lead_passes: boolean;
}

export type FlashlightsScoresheetAction =
  | RollAction
  | CatchAction
  | DiscardAction
  | AimAction
  | ShineAction
  | SeekAction
  | ShowAction;

export type FlashlightsScoresheetEvent =
  | TileDrawnEvent
  | HidEvent
  | RolledEvent
  | CaughtEvent
  | DiscardedEvent
  | AimedEvent
  | ShoneEvent
  | SkippedEvent
  | SoughtEvent
  | ShownEvent
  | FrozeEvent
  | ScaredEvent
  | SneakedEvent
  | RoundBeganEvent
  | ContestBeganEvent
  | GameOverEvent;

export type FlashlightsScoresheetStep =
  | "hide.draw"
  | "hide.choose"
  | "hide.mix"
  | "catch.roll"
  | "catch.draw"
  | "catch.discard"
  | "shine.aim"
  | "shine.pick"
  | "shine.reveal"
  | "sneak"
  | "contest.draw"
  | "over";

export type FlashlightsScoresheetTrigger =
  | "draw"
  | "drawn"
  | "hide"
  | "next_player"
  | "next_phase"
  | "roll"
  | "catch"
  | "discard"
  | "aim"
  | "shine"
  | "skip"
  | "seek"
  | "keep_looking"
  | "spent"
  | "found"
  | "scared"
  | "new_round"
  | "tie"
  | "win";

export type FlashlightsStep =
  | "hide.draw"
  | "hide.choose"
  | "hide.mix"
  | "catch.roll"
  | "catch.draw"
  | "catch.discard"
  | "shine.aim"
  | "shine.pick"
  | "shine.reveal"
  | "sneak"
  | "contest.draw"
  | "over";

export type FlashlightsTrigger =
  | "draw"
  | "drawn"
  | "hide"
  | "lay"
  | "next_player"
  | "next_phase"
  | "roll"
  | "catch"
  | "discard"
  | "aim"
  | "shine"
  | "skip"
  | "seek"
  | "keep_looking"
  | "spent"
  | "found"
  | "scared"
  | "new_round"
  | "tie"
  | "win";

/** One hop of entry `n`, as one seat may see it. An entry that is no action has no trigger. */
export interface Frame {
  n: number;
  hop: number;
  last: boolean;
  actor: number | "chance" | null;
  action: string | null;
  source: Step | null;
  trigger: Trigger | null;
  target: Step | null;
  side: number | null;
  events: GameEvent[];
  sentences: string[];
  routes: Route[];
  clocks: number[] | null;
  offers: Offer[];
  view: Scene;
}

/** A player was found, and is frozen for the round. */
export interface FrozeEvent {
  type: "froze";
  seat: number;
}

export type GameAction = FlashlightsAction | HiveAction | FlashlightsScoresheetAction;

export type GameEvent = MatchEvent | FlashlightsEvent | HiveEvent | FlashlightsScoresheetEvent;

/** An installed game: its default options, their schema, and the names that some may take. */
export interface GameInfo {
  name: GameName;
  title: string;
  options: GameOptions;
  schema: Record<string, unknown>;
  choices: Record<string, string[]>;
  seats: string[];
  seat_counts: number[];
  has_secrets: boolean;
  real_table: boolean;
  bots: string[];
  ranges: Record<string, Range>;
  reviews: boolean;
}

/** The installed games. */
export interface GameList {
  games: GameInfo[];
}

export type GameName = "flashlights" | "hive" | "flashlights-scoresheet";

export type GameOptions = FlashlightsOptions | HiveOptions | FlashlightsOptions;

/** The last event of a game that ends on the board. */
export interface GameOverEvent {
  type: "game_over";
  result: Result;
}

/** A player chose their own slot in a row of `slots`. Only they see which. */
export interface HidEvent {
  type: "hid";
  seat: number;
  slots: number;
  slot: number | null;
}

/** The slot in which a player lays their own tile. */
export interface HideAction {
  type: "hide";
  slot: number;
}

/** What a bot would play. */
export interface Hint {
  action: string;
}

export type HiveAction = MoveAction | ShareAction | PassAction;

/** A position of Hive, and where the seat's actions lead. */
export interface HiveBoard {
  type: "hive";
  turn: number;
  to_move: number;
  stacks: Stack[];
  hands: [Piece[], Piece[]];
  pinned: Piece[];
  resting: Piece[];
  came_from: Cell[];
  cells: Cell[];
  moves: MoveGroup[];
  shares: SharedMove[];
}

export type HiveEvent = PlacedEvent | MovedEvent | PassedEvent | GameOverEvent;

/** The options of a game of Hive. */
export interface HiveOptions {
  expansions: string;
  firefly: string | null;
  fireflies: number;
  queen_first: boolean;
  repetition: boolean;
  setup: Setup | null;
}

export type HiveStep = "opening.first" | "opening.free" | "opening.queen" | "play" | "over";

export type HiveTrigger = "take_turn" | "place_queen" | "queen_due" | "end";

/** Chance: the woods tile that goes in the lowest open slot. */
export interface LayAction {
  type: "lay";
  tile: Tile;
}

/** The path by which a seat, or with `null` a spectator, is reached over HTTP. */
export interface Link {
  seat: number | null;
  name: string;
  path: string;
}

/** A log as text, and the dice's secret while the log does not hold it. */
export interface Log {
  text: string;
  secret: string | null;
}

export type MatchEvent =
  | UndoneEvent
  | DiceRevealedEvent
  | OfferedEvent
  | AcceptedEvent
  | DeclinedEvent
  | AdjudicatedEvent;

/** In one language: each refusal by its key, with `{name}` for each param, and all the words. */
export interface Messages {
  messages: Record<string, string>;
  language: string;
  languages: Record<string, string>;
  catalogue: Catalogue;
}

/** Which piece ends where, whether it is placed, walks, is thrown or is attracted. */
export interface Move {
  piece: Piece;
  to: Cell;
}

/** Which piece ends where, whether it is placed, walks, is thrown or is attracted. */
export interface MoveAction {
  type: "move";
  piece: Piece;
  to: Cell;
}

/** All that one piece can do in one way: it reaches `cells[to[i]]` by `actions[actions[i]]`. */
export interface MoveGroup {
  piece: Piece;
  way: "placement" | "move" | "throw" | "attraction" | (string & {});
  by: Piece;
  to: number[];
  actions: number[];
}

/** A seat moved a piece, perhaps the other side's. A shared move is two of these. */
export interface MovedEvent {
  type: "moved";
  seat: number;
  piece: Piece;
  start: Cell;
  to: Cell;
  onto: Piece | null;
  ways: Way[];
}

/** An offer that stands, with the seats that have accepted it. */
export interface Offer {
  kind: OfferKind;
  seat: number;
  accepted: number[];
}

export type OfferKind = "draw" | "undo";

/** A seat offered a `"draw"`, or asked for an `"undo"` of its last action. */
export interface OfferedEvent {
  type: "offered";
  seat: number;
  kind: OfferKind;
}

/** A match that is open, with its links if the door is HTTP. */
export interface Opened {
  match: string;
  links: Link[];
}

/** Whether a seat's call was stored, and whether only offers and answers have come since. */
export interface Outcome {
  revision: number;
  frames: Frame[];
  view: View;
  stored: boolean;
  same_position: boolean;
}

/** One page of HTML that needs no other file. */
export interface Page {
  html: string;
}

/** The turn of a side that has no move (H19). */
export interface PassAction {
  type: "pass";
}

/** A seat had no move. */
export interface PassedEvent {
  type: "passed";
  seat: number;
}

/** A view as SVG and as plain text. */
export interface Picture {
  svg: string;
  text: string;
}

/** One piece. It equals its name, so `"wA1"` serves wherever `Piece.wA1` does. */
export type Piece =
  | "wQ"
  | "wS1"
  | "wS2"
  | "wB1"
  | "wB2"
  | "wG1"
  | "wG2"
  | "wG3"
  | "wA1"
  | "wA2"
  | "wA3"
  | "wM"
  | "wL"
  | "wP"
  | "wF1"
  | "wF2"
  | "wF3"
  | "bQ"
  | "bS1"
  | "bS2"
  | "bB1"
  | "bB2"
  | "bG1"
  | "bG2"
  | "bG3"
  | "bA1"
  | "bA2"
  | "bA3"
  | "bM"
  | "bL"
  | "bP"
  | "bF1"
  | "bF2"
  | "bF3";

/** A seat placed a piece from its hand. */
export interface PlacedEvent {
  type: "placed";
  seat: number;
  piece: Piece;
  to: Cell;
}

/** Any other game's view as its own JSON, with its own words and picture if it has them. */
export interface PlainBoard {
  type: "plain";
  data: unknown;
  text: string | null;
  svg: string | null;
}

/** The whole numbers that an option, or each item of one that is a list, may be. */
export interface Range {
  least: number;
  most: number;
}

/** The receipt of each revision by its number, as a witness holds them. */
export interface Receipts {
  receipts: Record<string, string>;
}

/** Why something is refused. `messages[key]`, filled in with `params`, is the `message`. */
export interface Refusal {
  clause: string;
  key: string;
  params: Record<string, string | number>;
  message: string;
}

/** The next match, and the caller's seat in it; over HTTP also the path of that seat. */
export interface Rematch {
  match: string;
  seat: number | null;
  path: string | null;
}

/** The audit of one game. */
export interface Report {
  file: string;
  game: number;
  verdict: Verdict;
  plies: number;
  status: string | null;
  findings: Finding[];
  notes: Finding[];
  unchecked: string[];
  players: (string | null)[];
  date: string | null;
  ending: string | null;
  winners: number[] | null;
  signers: (string | null)[];
}

/** How a game or a match ended. */
export interface Result {
  winners: number[];
  reason: string;
}

/** The target's slot that a player turns face up. */
export interface RevealAction {
  type: "reveal";
  slot: number;
}

/** A player turned one of a target's tiles. */
export interface RevealedEvent {
  type: "revealed";
  seat: number;
  target: number;
  slot: number;
  tile: Tile;
}

/** Chance: the face that the die shows. */
export interface RollAction {
  type: "roll";
  face: number;
}

/** A player rolled the die. */
export interface RolledEvent {
  type: "rolled";
  seat: number;
  face: number;
}

/** A round after the first began. */
export interface RoundBeganEvent {
  type: "round_began";
  round: number;
  first: number;
}

/** The cells by which one piece travels, when a move is made in one way. */
export interface Route {
  way: Way;
  piece: Piece;
  cells: Cell[];
}

/** One route for each way and each piece that travels. */
export interface RouteList {
  routes: Route[];
}

/** The `error` of a response. */
export interface RpcError {
  code: ErrorCode;
  message: string;
  data: Refusal;
}

/** A Firefly rule set: what its Firefly does, in words and in a picture. */
export interface RuleSet {
  name: string;
  title: string;
  summary: string;
  origin: string;
  is_default: boolean;
  svg: string;
}

/** The Firefly's rule sets, and why there are several. */
export interface RuleSets {
  why: string;
  rule_sets: RuleSet[];
}

/** The refusal, or `null` if there is none. */
export interface Ruling {
  refusal: Refusal | null;
}

/** A pest ended a player's turn, and the tokens that they aimed went back. */
export interface ScaredEvent {
  type: "scared";
  seat: number;
  tokens: number[];
}

/** One position, as one seat may see it. `actions` is empty unless that seat is due. */
export interface Scene {
  seat: number | null;
  step: Step | null;
  actor: number | null;
  result: Result | null;
  actions: string[];
  board: Board;
}

/** The target that a player looks for next. */
export interface SeekAction {
  type: "seek";
  seat: number;
}

/** One player, as the viewer sees them. */
export interface SeenPlayer {
  tiles: number;
  woods: Tile[] | null;
  row: Slot[];
  flashlight: number[];
  position: number;
  frozen: boolean;
}

/** A position to start from: `Hive(setup=Setup({(0, 0): "wQ", (1, 0): "bQ wB1"}))`. */
export interface Setup {
  stacks: Stack[];
  to_move: number;
  turn: number | null;
  resting: Piece[];
  came_from: Cell[];
}

/** Two pieces that move in one turn (FA2). The halves are kept in the order of their names. */
export interface ShareAction {
  type: "share";
  first: Move;
  second: Move;
}

/** Two pieces that move in one turn, with the index of that action. */
export interface SharedMove {
  action: number;
  first: Move;
  second: Move;
}

/** The end of a player's aiming. */
export interface ShineAction {
  type: "shine";
}

/** A player finished aiming, with these targets. */
export interface ShoneEvent {
  type: "shone";
  seat: number;
  targets: number[];
}

/** Chance, on a scoresheet: the tile that was turned face up (T2). */
export interface ShowAction {
  type: "show";
  tile: Tile;
}

/** On a scoresheet, a player turned one of a target's tiles. Its slot is not recorded (T2). */
export interface ShownEvent {
  type: "shown";
  seat: number;
  target: number;
  tile: Tile;
}

/** A player could not shine, for a `reason` of `"no token"` or `"no target"`. */
export interface SkippedEvent {
  type: "skipped";
  seat: number;
  reason: string;
}

/** A place in a row. `tile` is `None` where the viewer cannot see it, or none is laid yet. */
export interface Slot {
  tile: Tile | null;
  face_up: boolean;
}

/** These players moved one step. */
export interface SneakedEvent {
  type: "sneaked";
  seats: number[];
}

/** A player began to look for a target, with so many tiles to turn. */
export interface SoughtEvent {
  type: "sought";
  seat: number;
  target: number;
  looks: number;
}

/** An occupied cell and its pieces, from the ground up. */
export interface Stack {
  cell: Cell;
  pieces: Piece[];
}

export type Step = FlashlightsStep | HiveStep | FlashlightsScoresheetStep;

/** A woods tile, or a player's own. */
export type Tile = "tree" | "bat" | "raccoon" | "opossum" | "player";

/** A player drew a woods tile. Only they see which. */
export interface TileDrawnEvent {
  type: "tile_drawn";
  seat: number;
  tile: Tile | null;
}

/** A woods tile was laid face down. Only its owner sees which, and where. */
export interface TileLaidEvent {
  type: "tile_laid";
  seat: number;
  slot: number | null;
  tile: Tile | null;
}

/** Each seat's seconds, and those that it gains with each action; otherwise as `Clock`. */
export interface TimeControl {
  seconds: number;
  increment?: number;
  per_move?: boolean;
  refunds?: boolean;
}

export type Trigger = FlashlightsTrigger | HiveTrigger | FlashlightsScoresheetTrigger;

/** So many plies were taken back; `forced` if that went past a die or a turned tile. */
export interface UndoneEvent {
  type: "undone";
  plies: number;
  forced: boolean;
}

/** What is new for a seat: the frames to show, and where they leave it. */
export interface Update {
  revision: number;
  frames: Frame[];
  view: View;
}

/** An audit's word for a game. */
export type Verdict = "ok" | "illegal" | "tampered" | "unsupported" | "unreadable";

/** The scene as it stands, and the table around it. */
export interface View {
  players?: (string | null)[];
  waiting?: number[];
  connected?: number[];
  takes_back?: number[];
  seat: number | null;
  step: Step | null;
  actor: number | null;
  result: Result | null;
  actions: string[];
  board: Board;
  revision: number;
  game: GameName;
  title: string;
  options: GameOptions;
  names: string[];
  bots: (string | null)[];
  clock: Clock | null;
  offers: Offer[];
  may_offer: OfferKind[];
  rematch: boolean;
  receipt: string | null;
  commitment: string | null;
  nonces: string[];
  signers: (string | null)[];
}

/** One way in which a move can be made. */
export interface Way {
  kind: string;
  by: Piece;
  bug: Bug;
}

/** What one seat kept of a match, to hold against its log. */
export interface Witness {
  seat: number;
  commitment?: string | null;
  nonce?: string | null;
  signer?: string | null;
  receipts?: Record<string, string>;
  feed?: WitnessItem[];
}

/** What a witness needs of a frame. It must have all the frames of an entry, in order. */
export interface WitnessItem {
  n: number;
  action: string | null;
  events: GameEvent[];
}

/** What each method takes and gives. */
export interface Methods {
  /** Start a match. */
  new: {
    params: {
      game: string;
      options?: Record<string, unknown> | null;
      players?: (string | null)[] | number | null;
      seed?: number | null;
      clock?: TimeControl | null;
      bots?: (string | null)[] | null;
      secret?: string | null;
      nonces?: string[] | null;
      signers?: (string | null)[] | null;
      gather?: boolean;
      check_names?: boolean | null;
      language?: string | null;
    };
    result: Opened;
  };
  /** Sit down at a table that gathers. Its match starts with the last person to do so. */
  join: {
    params: {
      match: string;
      seat: number;
      nonce?: string | null;
      signer?: string | null;
      language?: string | null;
    };
    result: Update;
  };
  /** What a seat may know now, and what it may do. */
  view: {
    params: {
      match: string;
      seat: number | Chance | null;
      language?: string | null;
    };
    result: View;
  };
  /** A seat's frames after entry `since`. */
  frames: {
    params: {
      match: string;
      seat: number | Chance | null;
      since?: number;
      language?: string | null;
    };
    result: Update;
  };
  /** What became of a call with `expect` whose reply was lost, or that another entry overtook. */
  outcome: {
    params: {
      match: string;
      seat: number;
      expect: number;
      language?: string | null;
    };
    result: Outcome;
  };
  /** The receipt of each revision from `since` on, also those that no view was sent for. */
  receipts: {
    params: {
      match: string;
      since?: number;
      language?: string | null;
    };
    result: Receipts;
  };
  /** Play an action, and any chance after it. */
  play: {
    params: {
      match: string;
      seat: number | Chance | null;
      action: string | GameAction;
      expect?: number | null;
      signature?: string | null;
      language?: string | null;
    };
    result: Update;
  };
  /** End the match: this seat gives up, and all the others win. */
  resign: {
    params: {
      match: string;
      seat: number;
      expect?: number | null;
      signature?: string | null;
      language?: string | null;
    };
    result: Update;
  };
  /** Offer a draw, or ask to take this seat's last action back. Bots accept only the latter. */
  offer: {
    params: {
      match: string;
      seat: number;
      kind: OfferKind;
      expect?: number | null;
      signature?: string | null;
      language?: string | null;
    };
    result: Update;
  };
  /** Accept an offer. It happens once every other seat has. `kind` chooses between two. */
  accept: {
    params: {
      match: string;
      seat: number;
      kind?: OfferKind | null;
      expect?: number | null;
      signature?: string | null;
      language?: string | null;
    };
    result: Update;
  };
  /** Decline an offer. `kind` chooses between two. */
  decline: {
    params: {
      match: string;
      seat: number;
      kind?: OfferKind | null;
      expect?: number | null;
      signature?: string | null;
      language?: string | null;
    };
    result: Update;
  };
  /** The refusal that `play` would give. Nothing changes. */
  why_not: {
    params: {
      match: string;
      seat: number | Chance;
      action: string | GameAction;
      language?: string | null;
    };
    result: Ruling;
  };
  /** The rule that keeps the seat that is due from playing a piece at all. */
  why_idle: {
    params: {
      match: string;
      seat: number;
      piece: string;
      by?: string | null;
      language?: string | null;
    };
    result: Ruling;
  };
  /** The cells that a legal action's pieces would pass. Nothing changes. */
  routes: {
    params: {
      match: string;
      seat: number;
      action: string | GameAction;
      language?: string | null;
    };
    result: RouteList;
  };
  /** What a bot would play for the seat that is due, from that seat's view. Nothing changes. */
  hint: {
    params: {
      match: string;
      seat: number;
      bot?: string;
      language?: string | null;
    };
    result: Hint;
  };
  /** A seat's view as SVG and as text. `selected` is a piece, or the SVG's `data-select`. */
  picture: {
    params: {
      match: string;
      seat: number | Chance | null;
      selected?: string | null;
      language?: string | null;
    };
    result: Picture;
  };
  /** A page that replays the match as a seat saw it. */
  page: {
    params: {
      match: string;
      seat: number | Chance | null;
      everything?: boolean;
      home?: string | null;
      language?: string | null;
    };
    result: Page;
  };
  /** The log, which holds every secret. Over HTTP it is given only once the match has ended. */
  log: {
    params: {
      match: string;
      language?: string | null;
    };
    result: Log;
  };
  /** After the end, the same game with each player one seat on. All who ask get the same match. */
  rematch: {
    params: {
      match: string;
      seat: number | null;
      signers?: (string | null)[] | null;
      language?: string | null;
    };
    result: Rematch;
  };
  /** Do one thing that needs no person, if any is due: a timeout, or a seated bot's action. */
  advance: {
    params: {
      match: string;
      seat: number | null;
      language?: string | null;
    };
    result: Update;
  };
  /** Take back a seat's last action without asking the others. For the host only. */
  undo: {
    params: {
      match: string;
      seat: number | Chance | null;
      force?: boolean;
      expect?: number | null;
      language?: string | null;
    };
    result: Update;
  };
  /** Open a match from what `log` gave, once it has passed its audit. For the host only. */
  load: {
    params: {
      text: string;
      secret?: string | null;
      bots?: (string | null)[] | null;
      language?: string | null;
    };
    result: Opened;
  };
  /** Forget a match. For the host only. */
  close: {
    params: {
      match: string;
      language?: string | null;
    };
    result: Closed;
  };
  /** The installed games that the caller may start, with all that a form for that needs. */
  games: {
    params: {
      language?: string | null;
    };
    result: GameList;
  };
  /** The Firefly's three rule sets, each with the same position drawn, to choose between them. */
  rule_sets: {
    params: {
      language?: string | null;
    };
    result: RuleSets;
  };
  /** A report for each game in a log, game string, PGN or SGF. `name` is only a label. */
  audit: {
    params: {
      text: string;
      name?: string;
      witness?: Witness | null;
      language?: string | null;
    };
    result: Audit;
  };
  /** A page that replays one game of a record, counted from 0, with its audit's findings. */
  replay: {
    params: {
      text: string;
      name?: string;
      index?: number;
      packed?: boolean;
      home?: string | null;
      language?: string | null;
    };
    result: Page;
  };
  /** A page that replays a game of Hive with a graph of its score, and each mistake explained. */
  review: {
    params: {
      match?: string | null;
      text?: string | null;
      name?: string;
      index?: number;
      nodes?: number | null;
      home?: string | null;
      language?: string | null;
    };
    result: Page;
  };
  /** How a position of Hive stands for the side to move, with its best `moves`. */
  analyse: {
    params: {
      position?: string | null;
      match?: string | null;
      nodes?: number | null;
      depth?: number | null;
      seconds?: number | null;
      moves?: number;
      language?: string | null;
    };
    result: Analysis;
  };
  /** A game's phases and steps. A frame's `trigger` is an event of the XState machine. */
  chart: {
    params: {
      game: string;
      language?: string | null;
    };
    result: Charts;
  };
  /** Every refusal by its key, and the catalogue of all that a screen says, in one language. */
  messages: {
    params: {
      prefer?: string[] | null;
      language?: string | null;
    };
    result: Messages;
  };
  /** The OpenRPC description of the protocol, with the types of every installed game. */
  "rpc.discover": {
    params: {
      language?: string | null;
    };
    result: Record<string, unknown>;
  };
}

export type MethodName = keyof Methods;
export type ParamsOf<M extends MethodName> = Methods[M]["params"];
export type ResultOf<M extends MethodName> = Methods[M]["result"];

/** A call. Without an `id` it is a notification, and gets no response. */
export interface RpcRequest<M extends MethodName = MethodName> {
  jsonrpc: "2.0";
  id?: string | number | null;
  method: M;
  params?: ParamsOf<M>;
}

/** The answer to a call. */
export type RpcResponse<M extends MethodName = MethodName> =
  | { jsonrpc: "2.0"; id: string | number | null; result: ResultOf<M> }
  | { jsonrpc: "2.0"; id: string | number | null; error: RpcError };

/** What a server pushes to a seat. */
export type Push =
  | { jsonrpc: "2.0"; method: "update"; params: Update }
  | { jsonrpc: "2.0"; method: "ping" };
