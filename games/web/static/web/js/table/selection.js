// The cards that the player has picked up. It knows no rules, only the options on offer.

const count = (cards, card) => cards.filter((each) => each === card).length;
const fitsIn = (some, all) => some.every((card) => count(some, card) <= count(all, card));

export class Selection {
  cards = [];
  /** Set while building a five. Otherwise a tap on another kind means a change of mind. */
  five = false;
  #hand = [];
  #options = [];

  /** Take in a new document, and keep every picked card that is still held. */
  update({ hand, options }) {
    [this.#hand, this.#options] = [hand, options];
    this.cards = this.cards.filter((card, i) => count(this.cards.slice(0, i), card) < count(hand, card));
    this.five &&= Boolean(this.fiveOption);
  }

  clear() {
    this.cards = [];
    this.five = false;
  }

  count = (card) => count(this.cards, card);
  offered = (type) => this.#options.find((option) => option.type === type);

  get fiveOption() {
    return this.#options.find((option) => option.choose?.cards);
  }

  #playsWith(cards) {
    return this.#options.filter((option) => option.cards && fitsIn(cards, option.cards));
  }

  /** Whether a tap on this card could lead to a move now. */
  usable(card) {
    if (this.five) return this.fiveOption.choose.cards.includes(card);
    if (card === "nope" && this.offered("nope")) return true;
    return Boolean(this.offered("give")?.choose.card.includes(card) || this.#playsWith([card]).length);
  }

  /** Whether this card would join those picked, on the way to a combo. */
  joins(card) {
    const more = [...this.cards, card];
    if (!this.five) return this.#playsWith(more).length > 0;
    return this.usable(card) && !this.count(card) && more.length <= 5;
  }

  get mayGrow() {
    return this.#hand.some((card) => this.joins(card));
  }

  tap(card) {
    if (this.joins(card)) this.cards.push(card);
    else if (this.count(card)) this.cards = this.cards.filter((each) => each !== card);
    else if (!this.five) this.cards = [card];
  }

  toggleFive() {
    const { cards, five } = this;
    this.clear();
    this.five = !five;
    if (this.five) cards.forEach((card) => this.tap(card));
  }

  /** The option that lays exactly these cards, with whatever is still to choose. */
  get play() {
    const { cards } = this;
    if (!this.five) return this.#playsWith(cards).find((option) => option.cards.length === cards.length);
    if (cards.length < 5) return undefined;
    return { type: "play", cards: [...cards], choose: { card: this.fiveOption.choose.card } };
  }
}
