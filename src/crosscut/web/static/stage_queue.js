// Which moment is on the stage, and for how long. It knows nothing of the page, and is told the time, in seconds.

// A move reaches the stage within the first, or is passed over. Its last moment begins within the second.
const BEHIND = 4;
const WHOLE_MOVE = 12;
// The clock is looked at only now and then.
const SPARE = 0.4;
// Moments up to this weight are too slight to hurry another off.
const SLIGHT = 0;
// However hurried, dice land and a great moment is seen.
const least = ({ weight, seconds }) => Math.min(seconds, weight >= 4 ? 2.4 : weight >= 2 ? 1.9 : 1.1);

export class Queue {
  showing = null;
  waiting = [];

  add(move, now) {
    move.moments.forEach((moment, at) => this.waiting.push({ ...moment, n: move.n, due: now + (at ? WHOLE_MOVE : BEHIND) }));
  }

  remove(isGone) {
    this.waiting = this.waiting.filter((each) => !isGone(each));
    if (this.showing && isGone(this.showing)) this.showing = null;
  }

  // The first that cannot begin in time even if all before it are hurried, or else the share of their ease that they may keep.
  plan(now) {
    const { showing } = this;
    let start = showing ? showing.began + least(showing) : now;
    let soonest = Math.max(now, start);
    let ease = showing ? showing.seconds - least(showing) : 0;
    let share = 1;
    for (const [at, each] of this.waiting.entries()) {
      if (soonest > each.due) return { late: at };
      const hurries = each.weight > SLIGHT || showing?.weight <= SLIGHT;
      if (ease && hurries) share = Math.min(share, (each.due - SPARE - start) / ease);
      start += least(each);
      soonest += least(each);
      ease += each.seconds - least(each);
    }
    return { share };
  }

  // Puts the next on, if it is time. Returns whether it did.
  advance(now) {
    let { late, share } = this.plan(now);
    while (late !== undefined) {
      const ahead = this.waiting.slice(0, late + 1);
      const slightest = ahead.reduce((one, other) => (other.weight < one.weight ? other : one));
      this.waiting = this.waiting.filter((each) => each !== slightest);
      ({ late, share } = this.plan(now));
    }
    if (!this.waiting.length) return false;
    if (this.showing) {
      const { began, seconds } = this.showing;
      const floor = least(this.showing);
      if (now < began + floor + Math.max(0, share) * (seconds - floor)) return false;
    }
    this.showing = { ...this.waiting.shift(), began: now };
    return true;
  }
}
