import { at, type Repo } from "../../core/mod.ts";
import { type Job, linked } from "../actions/job.ts";
import type { Run } from "../actions/run.ts";
import { runPage } from "../actions/run_reads.ts";
import { type Task, TASKS } from "./run_access.ts";

// Gitea 1.25 lets any reader fetch a run or a job by its id, but tells the ids only to the owner.
// Ids count up across the whole server, and another repository's answers 404. Two facts narrow the
// search: a repository's runs have rising ids, and a job's id lies near that of its task.

/** The most reads that one search makes, besides two for each run that it looks for. */
const EFFORT = 240;
const WIDEST_ROUND = 16;
/** This many ids in a row that are not the repository's end the look for newer runs. */
const NEWER = 3;

type Guess = `${"runs" | "jobs"}/${number}`;

/** Whole numbers around a centre, the nearest first, and ever further apart. */
function* around(centre: number, low: number, high: number): Generator<number> {
  for (let far = 0; far < 1e6; far = Math.max(far + 1, Math.floor(far * 1.2))) {
    for (const id of [centre + far, centre - far]) if (id >= low && id <= high) yield id;
  }
}

function nearestTo<T>(number: number, known: ReadonlyMap<number, T>): [number, T] | undefined {
  return [...known].sort(([a], [b]) => Math.abs(a - number) - Math.abs(b - number))[0];
}

/** Finds runs' ids by their numbers. */
export class RunSearch {
  /** By run number. */
  readonly ids = new Map<number, number>();
  /** By run number: a job's id less its task's. */
  readonly #drifts = new Map<number, number>();
  readonly #tasks = new Map<number, Task>();
  readonly #tried = new Set<Guess>();

  constructor(readonly repo: Repo) {}

  know(tasks: readonly Task[]): void {
    for (const task of tasks) this.#tasks.set(task.id, task);
  }

  /** The run's first task, since a rerun's is far from its job. */
  #taskOf(number: number, name?: string): Task | undefined {
    return [...this.#tasks.values()]
      .filter((task) => task.run_number === number && (name ?? task.name) === task.name)
      .sort((a, b) => a.id - b.id)[0];
  }

  async #readTasks(number: number): Promise<void> {
    if (!this.#taskOf(number)) this.know((await runPage<Task>(this.repo, TASKS, { number })).items);
  }

  async #tryRun(id: number): Promise<Run | undefined> {
    this.#tried.add(`runs/${id}`);
    const run = await this.repo.find<Run>(at`actions/runs/${id}`);
    if (run) this.ids.set(run.run_number, id);
    return run;
  }

  async #try(guess: Guess): Promise<void> {
    const id = Number(guess.slice(5));
    if (guess.startsWith("runs")) return void await this.#tryRun(id);
    this.#tried.add(guess);
    const job = await this.repo.find<Job>(at`actions/jobs/${id}`);
    const number = job && linked(job.html_url)?.run;
    if (!job || !number) return;
    this.ids.set(number, job.run_id);
    await this.#readTasks(number);
    const task = this.#taskOf(number, job.name);
    if (task) this.#drifts.set(number, job.id - task.id);
  }

  #runGuesses(number: number): Guess[] {
    const shifted = [...this.ids].map(([known, id]) => ({ known, id: id + number - known }));
    const low = Math.max(number, ...shifted.filter((a) => a.known < number).map((a) => a.id));
    const high = Math.min(...shifted.filter((a) => a.known > number).map((a) => a.id));
    const centre = (nearestTo(number, this.ids)?.[0] ?? 0) > number ? high : low;
    const between = high - low < EFFORT
      ? Array.from({ length: high - low + 1 }, (_, n) => low + n)
      : [];
    return [...around(centre, low, high), ...between].map((id): Guess => `runs/${id}`);
  }

  /** Whether no other repository had a task between this one and that of the nearest known run. */
  #isAlone(task: Task): boolean {
    const other = this.#taskOf(nearestTo(task.run_number, this.ids)?.[0] ?? 0);
    if (!other) return false;
    const [from, to] = [task.id, other.id].sort((a, b) => a - b);
    return [...this.#tasks.keys()].filter((id) => id > from && id <= to).length === to - from;
  }

  /**
   * A job that gets no task, as when it is skipped, puts all later jobs' ids ahead of their tasks'.
   * A run's jobs have ids in a row, so steps of their number cannot pass over it.
   */
  #jobGuesses(task: Task): { near: Guess[]; far: Guess[] } {
    const own = [...this.#tasks.values()].filter((one) => one.run_number === task.run_number);
    const stride = new Set(own.map(({ name }) => name)).size;
    const drift = nearestTo(task.run_number, this.#drifts);
    const centre = task.id + (drift?.[1] ?? 0);
    const way = drift && drift[0] > task.run_number ? -stride : stride;
    const guess = (id: number): Guess => `jobs/${id}`;
    return {
      near: Array.from({ length: EFFORT }, (_, n) => centre + n * way).filter((id) => id > 0).map(
        guess,
      ),
      far: [...around(centre, 1, Infinity)].map(guess),
    };
  }

  /** What is left to try for a run, the likeliest first. */
  #guesses(number: number): Guess[] {
    const task = this.#taskOf(number);
    const { near, far } = task ? this.#jobGuesses(task) : { near: [], far: [] };
    const runs = this.#runGuesses(number);
    const ranked = [
      ...near.map((guess, n) => ({ guess, rank: n })),
      ...far.map((guess, n) => ({ guess, rank: 2 * n })),
      ...runs.map((guess, n) => ({ guess, rank: (this.ids.size ? 1 : 4) * n + 0.5 })),
      ...task && this.#isAlone(task) ? runs.slice(0, 1).map((guess) => ({ guess, rank: -1 })) : [],
    ];
    const fresh = ranked.filter(({ guess }) => !this.#tried.has(guess));
    return [...new Set(fresh.sort((a, b) => a.rank - b.rank).map(({ guess }) => guess))];
  }

  /** Fills `ids` with as many of these runs as it can find. */
  async find(numbers: readonly number[], effort: number = EFFORT): Promise<void> {
    const budget = this.#tried.size + effort + 2 * numbers.length;
    if (effort && numbers.length) await this.#readTasks(numbers[0]);
    for (let width = 1; this.#tried.size < budget;) {
      const known = this.ids.size;
      // Until one run is found, the guesses for the others are no better than those for the first.
      const open = numbers.filter((number) => !this.ids.has(number)).slice(0, known ? 50 : 1);
      const share = Math.ceil(width / open.length);
      const round = new Set(open.flatMap((number) => this.#guesses(number).slice(0, share)));
      if (!round.size) return;
      await Promise.all([...round].map((guess) => this.#try(guess)));
      width = this.ids.size > known ? 1 : Math.min(2 * width, WIDEST_ROUND);
    }
  }

  /** Finds the runs whose ids closely follow the newest that is known. They have no task yet. */
  async findNewer(): Promise<void> {
    for (let top = Math.max(0, ...this.ids.values()), width = NEWER;; width = WIDEST_ROUND / 2) {
      const ids = Array.from({ length: width }, (_, step) => top + step + 1);
      const found = await Promise.all(ids.map((id) => this.#tryRun(id)));
      if (!found.slice(-NEWER).some(Boolean)) return;
      top += width;
    }
  }

  /** A run whose id has been found. */
  async run(number: number): Promise<Run | undefined> {
    const id = this.ids.get(number);
    return id ? await this.#tryRun(id) : undefined;
  }
}
