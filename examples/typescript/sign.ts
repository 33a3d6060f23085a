// Two seats sign all that they do with Node's own crypto, and keep a witness of what they are told.
// Then the log is audited: as it is, and against each witness.

import { createHash, generateKeyPairSync, randomBytes, sign } from "node:crypto";
import { Fireflies, Refused, type Frame, type View, type Witness } from "./client.js";

const server = new Fireflies();

/** A seat's key for one match, and what it keeps. Each would be on its player's own machine. */
class Player {
  #keys = generateKeyPairSync("ed25519");
  #feed: Frame[] = [];
  #receipts: Record<string, string> = {};
  #revision = 0;

  /** Its 32 bytes end the key's DER form. */
  readonly signer = this.#keys.publicKey
    .export({ type: "spki", format: "der" })
    .toString("hex")
    .slice(-64);
  readonly nonce = randomBytes(16).toString("hex");

  /** A player makes its nonce only once it has been shown the dice's commitment. */
  constructor(
    readonly seat: number,
    readonly commitment: string,
  ) {}

  get witness(): Witness {
    const { seat, commitment, nonce, signer } = this;
    return { seat, commitment, nonce, signer, receipts: this.#receipts, feed: this.#feed };
  }

  /** Keeps what has happened since the last call, and gives the view. */
  async catchUp(match: string): Promise<View> {
    const since = this.#revision;
    const { frames, view } = await server.call("frames", { match, seat: this.seat, since });
    this.#feed.push(...frames);
    const { receipts } = await server.call("receipts", { match, since });
    // What was kept before is never replaced.
    this.#receipts = { ...receipts, ...this.#receipts };
    this.#revision = view.revision;
    return view;
  }

  /** Signs a command over the one receipt that it has kept for the present revision. */
  sign(command: "play" | "resign" | "offer" | "accept" | "decline", argument = ""): string {
    const lines = ["fireflies", this.#receipts[this.#revision], command, argument];
    return sign(null, Buffer.from(lines.join("\n"), "utf8"), this.#keys.privateKey).toString("hex");
  }
}

async function play(): Promise<void> {
  // The host commits to its dice, and only then takes each player's nonce.
  const secret = randomBytes(32);
  const commitment = createHash("sha256").update(secret).digest("hex");
  const [ada, ben] = [new Player(0, commitment), new Player(1, commitment)];
  const { match } = await server.call("new", {
    game: "flashlights",
    players: ["Ada", "Ben"],
    secret: secret.toString("hex"),
    nonces: [ada.nonce, ben.nonce],
    signers: [ada.signer, ben.signer],
  });

  try {
    await server.call("resign", { match, seat: ben.seat });
  } catch (caught) {
    if (!(caught instanceof Refused)) throw caught;
    console.log(`The host cannot resign for Ben: ${caught.message}`);
  }

  await ada.catchUp(match);
  await server.call("offer", {
    match,
    seat: 0,
    kind: "draw",
    signature: ada.sign("offer", "draw"),
  });
  await ben.catchUp(match);
  const signature = ben.sign("decline", "draw");
  await server.call("decline", { match, seat: 1, kind: "draw", signature });

  for (;;) {
    const views = [await ada.catchUp(match), await ben.catchUp(match)];
    const view = views.find(({ actions }) => actions.length);
    if (!view) break;
    const player = view.seat === ada.seat ? ada : ben;
    const us = { match, seat: player.seat };
    // A hint, like each of a view's actions, is spelt as it must be signed.
    const { action } = await server.call("hint", us);
    const signature = player.sign("play", action);
    await server.call("play", { ...us, action, expect: view.revision, signature });
  }

  const { text } = await server.call("log", { match });
  const [report] = (await server.call("audit", { text })).reports;
  const ours = report?.signers.join() === [ada.signer, ben.signer].join();
  console.log(`The log alone: ${report?.verdict}, ${ours ? "by our keys" : "by other keys"}`);
  for (const { seat, witness } of [ada, ben]) {
    const { reports } = await server.call("audit", { text, witness });
    console.log(`Against the witness of seat ${seat}: ${reports[0]?.verdict}`);
  }
  console.log(text.trimEnd());
}

try {
  await play();
} finally {
  server.close();
}
