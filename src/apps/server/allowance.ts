/** Something that is spent, and comes back at a steady rate up to a most. */
export class Allowance {
  private left: number;
  private at = performance.now();

  constructor(
    private readonly most: number,
    private readonly perSecond: number,
  ) {
    this.left = most;
  }

  get isSpent(): boolean {
    const now = performance.now();
    this.left = Math.min(this.left + (this.perSecond * (now - this.at)) / 1000, this.most);
    this.at = now;
    return this.left <= 0;
  }

  spend(amount: number): void {
    this.left -= amount;
  }
}
