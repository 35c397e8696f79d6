//! The figures that decide how fast the engines are, each with its reason. None decides whether there is a
//! tour, or how many, but a change to one may change the tour that a seed gives.

/// Sharing out work.
pub(crate) mod threads {
    /// So many items of a few nanoseconds each are worth a thread.
    pub const PIECE: usize = 1 << 17;
    /// More would only cost memory.
    pub const MOST_THREADS: usize = 1024;
}

/// Which engine gets a job.
pub(crate) mod choice {
    /// Up to this size a plain board without a tour gets the solver's reason, which points at squares.
    /// Beyond it, the theorem answers at once.
    pub const LARGEST_SEARCHED_REFUTATION: u64 = 100_000;
    /// A construction with more squares is streamed, and not held in memory to be verified whole.
    pub const LARGEST_HELD_CONSTRUCTION: u64 = 1 << 20;
    /// A frontier this narrow is swept without a try at searching, unless there is a limit.
    pub const NARROW: usize = 15;
    /// Boards of several lengths share a sweep that is no wider. Beyond it the longest outweighs the rest.
    pub const WIDEST_SHARED: usize = 20;
    /// A limit up to this is reached sooner by finding that many tours.
    pub const SMALL_LIMIT: u64 = 1000;
    /// The search always gets this many steps before a wide sweep, or tours of so many squares in all: a fraction of a second.
    pub const TRIAL_STEPS: u64 = 1 << 20;
    /// The squares in all the tours of that trial.
    pub const TRIAL_SQUARES: u64 = 1 << 23;
    /// Estimated steps: a search of some seconds goes before a wide sweep, and one of some hours after it has failed.
    pub const SHORT_SEARCH: f64 = 1e8;
    /// A longer search is refused, as nobody would wait for it.
    pub const LONGEST_SEARCH: f64 = 1e11;
}

/// The turns of the solver.
pub(crate) mod schedule {
    /// Pruning can feed itself for long, a little at a time; the first rounds find nearly everything.
    pub const PRUNING_ROUNDS: usize = 4;
    /// Rounds with less work do not pay for a thread.
    pub const WORK_WORTH_A_THREAD: u64 = 15_000;
    /// The shake may go without progress for this much work, and so much more for each path, before others first
    /// get a turn. That is about what their turn costs: a few passes over the graph.
    pub const LEAST_PATIENCE: u64 = 10_000;
    /// See [`LEAST_PATIENCE`].
    pub const PATIENCE_PER_PATH: u64 = 4;
}

/// Finding a cover, and merging its cycles.
pub(crate) mod cover {
    /// A large board is swept in bands, side by side. Each has at least so many nodes and is so many leaps
    /// tall, and there are few, since the edges between pairs of bands leave gaps that are far apart.
    pub const BAND_NODES: usize = 200_000;
    /// A band is at least so many leaps tall, so that few of its nodes lie at an edge.
    pub const BAND_LEAPS: usize = 150;
    /// How many nodes a search of the sweep may expand.
    pub const NEARBY: usize = 64;
    /// How many nodes a steered search may visit for each square of distance, pass by pass.
    pub const STEERED_EFFORTS: [usize; 3] = [12, 100, 1000];
    /// Without geometry, one split node in so many takes its second earliest neighbour. That breaks up the
    /// parallel lines which no small exchange can join, and leaves few gaps.
    pub const WAYWARD: u32 = 16;
    /// An undirected graph needs none of that, but up to so many nodes gets it, so that seeds give many tours.
    pub const LARGEST_STIRRED: usize = 50_000;
    /// Without two sides a search can miss a path, so the last gaps get so many tries in other orders.
    pub const LAST_TRIES: usize = 8;
    /// Without geometry, a search for a distant gap first keeps to so many nodes before its own: a few rows of a large board.
    pub const FIRST_WINDOW: usize = 4096;
    /// Each pass has a window so many times as wide, so that all the narrower ones cost little.
    pub const WIDENING: usize = 4;
    /// The seed picks a first square among so many, which keeps the pass in the order of memory.
    pub const LATEST_BEGINNING: usize = 1 << 14;
}

/// Joining the cycles that remain.
pub(crate) mod shake {
    /// After so many failures in a row a site goes to the back of the list.
    pub const TURN: u32 = 8;
    /// A cycle of up to this many nodes is simply broken up, most of the time.
    pub const SHORT_CYCLE: u32 = 12;
    /// Hotter than this, a site makes short cycles faster than it joins them.
    pub const HIGHEST_TEMPERATURE: f32 = 0.6;
    /// The most exchanges that are weighed for one edge.
    pub const MOST_CANDIDATES: u32 = 8;
    /// The work between two questions to the caller.
    pub const WORK_BETWEEN_CHECKS: u64 = 1 << 15;
    /// A step that doubles back waits for this many nodes to be expanded, before any grudge.
    pub const TOLL: u64 = 24;
    /// Cutting a run relabels part of it, so runs are short.
    pub const LONGEST_RUN: u32 = 64;
    /// A query leaves a run where it is unless it lies deeper than this.
    pub const TOLERATED_DEPTH: u32 = 6;
    /// A site's temperature for each failure, so that it takes some dozens of them to reach the highest.
    pub const WARMING: f32 = 0.02;
    /// Every cycle costs this much, so that fewer are better whatever their lengths.
    pub const COST_OF_A_CYCLE: f32 = 0.4;
    /// And this over the root of its length, as a short cycle has few places to be joined.
    pub const COST_OF_SHORTNESS: f32 = 4.0;
    /// The nodes that a search for an exchange visits at a cool site. Most exchanges are found in far fewer.
    pub const USUAL_REACH: usize = 64;
    /// The same in breaking up a short cycle, where the way round may be long.
    pub const NEGOTIATING_REACH: usize = 4096;
}

/// Fresh starts of the shake.
pub(crate) mod finders {
    /// About the work of finding a cover and merging it, for each path.
    pub const SETUP_PER_PATH: u64 = 20;
}

/// Tours with a symmetry.
pub(crate) mod symmetric {
    /// About the work of making a quotient and its graph, for each path.
    pub const SETUP_PER_PATH: u64 = 10;
    /// How often a cycle of the quotient is stirred before another is sought. Each has an even chance to be one tour.
    pub const LIFTS: usize = 6;
    /// The quotient's work for each unit of SAT's. SAT cannot merge cycles here, so it finds little on a large board.
    pub const FINDERS_SHARE: u64 = 1;
    /// SAT joins in once a round has so much work for each path.
    pub const SAT_SETUP_PER_PATH: u64 = 40;
}

/// Changing a tour at random.
pub(crate) mod stir {
    /// The steps of the worms for each node. After so many, a move is as likely to be there as in any other cover.
    pub const STEPS_PER_NODE: usize = 16;
    /// On a graph of up to so many nodes, a tour comes up by itself often enough to wait for it.
    pub const LARGEST_WAITED_FOR: usize = 256;
    /// How many worms it is waited for, and how many run before each look.
    pub const WORMS_WAITED: usize = 2048;
    /// See [`WORMS_WAITED`].
    pub const WORMS_BETWEEN_LOOKS: usize = 32;
}

/// The shares of the weights and of SAT.
pub(crate) mod provers {
    /// Propagation has seen all that a smaller region holds.
    pub const SMALLEST_REGION: u64 = 32;
    /// A region gets at least this much work for each node.
    pub const WORK_PER_REGION_NODE: u64 = 30;
    /// About the work of setting up SAT on everything, for each path.
    pub const SETUP_PER_PATH: u64 = 20;
    /// A graph with more paths is not searched along a frontier, as each step keeps some hundreds of bytes.
    pub const LONGEST_NARROW: usize = 200_000;
    /// That search stops for good once it remembers so many states, in about 200 MB.
    pub const MOST_DEAD_STATES: usize = 6_000_000;
    /// The weights begin once they can take this many steps in a turn, which is about what setting them up costs.
    pub const FEWEST_STEPS: u64 = 8;
    /// The weights get up to this many steps to replace "a search found nothing" by a reason, for as much work
    /// as the last turn's or as follows.
    pub const STEPS_FOR_A_REASON: u64 = 200;
    /// The least work that those steps may take: a few milliseconds.
    pub const WORK_FOR_A_REASON: u64 = 400_000;
}

/// Separators and shortages.
pub(crate) mod reasons {
    /// Putting one square back can let another follow, but seldom for long.
    pub const PASSES: usize = 4;
    /// How many gaps of each side compete to give the smallest set.
    pub const CANDIDATES: usize = 16;
}

/// The ascent to a refutation by counting.
pub(crate) mod weights {
    /// A step keeps this share of the last, which averages out the jumps from tree to tree.
    pub const MOMENTUM: f32 = 0.9;
    /// The growth in a step of the first climb. Each later climb is slower, and so sees finer differences.
    pub const FIRST_GROWTH: f32 = 0.015;
    /// Each climb's growth as a share of the last one's.
    pub const SLOWING: f32 = 0.7;
    /// A climb ends when the weights have been multiplied by this, and the next begins by dividing them.
    pub const GROWTH_OF_A_CLIMB: f32 = 300.0;
    /// Added to the number of edges that a step is spread over, so that no step is huge.
    pub const STIFFNESS: f32 = 2.0;
    /// A vertex lies in many clusters, so each moves it by only this share of a full step.
    pub const CLUSTER_SHARE: f32 = 0.5;
    /// The whole numbers that a weight of 1 becomes in a step's tree.
    pub const RESOLUTION: f32 = 256.0;
    /// A rounding costs as much as a step, so not every step has one.
    pub const STEPS_PER_ROUNDING: u32 = 2;
    /// Roundings have about this many levels in turn, or up to twice as many.
    pub const ROUNDING_LEVELS: [f32; 5] = [0.5, 1.0, 2.0, 4.0, 10.0];
    /// The steps after the first proof that look for one in smaller numbers. While the weights span more
    /// than one digit, that goes on for as long as the proof took.
    pub const POLISHING_STEPS: u32 = 24;
    /// The bits of one pass of the radix sort.
    pub const DIGIT: u32 = 11;
}

/// The complete search.
pub(crate) mod sat {
    /// The solver's steps in one unit of the schedule's work.
    pub const STEPS_PER_WORK: u64 = 12;
    /// The steps that it takes to read, merge and cut a model, for each vertex.
    pub const STEPS_PER_VERTEX_OF_A_MODEL: u64 = 30;
    /// Restarts come after this many conflicts, times Luby's sequence 1, 1, 2, 1, 1, 2, 4, …
    pub const RESTART_UNIT: u64 = 64;
    /// So many conflicts come before learnt clauses are first thinned, so small searches keep all.
    pub const FIRST_THINNING: u64 = 2000;
    /// Each wait is longer by this, so the clauses that are kept grow as the root of the conflicts.
    pub const THINNING_GROWTH: u64 = 300;
    /// About a millisecond between two questions to the caller.
    pub const STEPS_BETWEEN_CHECKS: u64 = 1 << 17;
    /// Learnt clauses that span at most this many decisions are kept for good (Audemard and Simon).
    pub const PRECIOUS_GLUE: u32 = 3;
    /// The share of its score that a variable keeps at each conflict, as in MiniSat.
    pub const DECAY: f64 = 0.95;
}

/// Tours that fit numbered clues. A unit of work is a step of the SAT solver.
pub(crate) mod clues {
    /// Pairs of a square and a step, times the moves from a square. A knight's 2,000,000 pairs take about 700 MB.
    pub const MOST_LINKS: u64 = 14_000_000;
    /// About a third of a millisecond, which settles most small puzzles.
    pub const FIRST_TURN: u64 = 1 << 16;
    /// What it takes to set up the complete search.
    pub const WORK_OF_A_PAIR: u64 = 50;
    /// The mean of what a trade may add to the squared errors of the lengths. Without any, trading stalls.
    pub const HEAT: f32 = 3.0;
    /// A longer stretch is changed within itself less often, in step with what that costs.
    pub const LONGEST_FREELY_MIXED: u32 = 200;
    /// The last turn of trading where no complete search can take over: about a minute.
    pub const LONGEST_TRADING: u64 = 1 << 33;
    /// The last turn on a problem with some clues left out, when those at fault are sought: under a second.
    pub const LONGEST_TRIAL: u64 = 1 << 26;
    /// With no more steps for each square, as on any 8x8, the complete search lists tours from the first.
    pub const FEW_STEPS_OF_A_SQUARE: u64 = 32;
    /// These are kept, so as not to be listed twice.
    pub const MOST_MIXED_TOURS: usize = 100;
    /// About one turn in ten changes the tour.
    pub const TURNS_BETWEEN_MIXED_TOURS: usize = 1000;
}

/// Making puzzles.
pub(crate) mod puzzle {
    /// Attempted changes of a tour for each square. A test checks that no trace of the solver's tiling is left.
    pub const MIXING_PER_SQUARE: usize = 100;
    /// A small board may seldom give a puzzle of the grade, so it gets more attempts.
    pub const SQUARES_IN_ALL_ATTEMPTS: usize = 10_000;
    /// What the searches of a fiendish puzzle may take before another tour is tried, doubled for each ten squares. That
    /// is a little over the median from 6x6 to 10x10.
    pub const FIRST_BUDGET: u64 = 50_000;
    /// On a larger board, a clue stays unless this much work proves the rest enough.
    pub const WORK_OF_A_CHECK: u64 = 2_000_000;
    /// Checks only get harder as clues go, so once so many have run out, no more are made.
    pub const MOST_UNDECIDED_CHECKS: u32 = 8;
    /// To find an erased number again, the rules are tried at so many squares round it. On a large board, those
    /// further off seldom help and would take nearly all the time.
    pub const SQUARES_IN_FOCUS: usize = 100;
}

/// Proofs of a complete search.
pub(crate) mod proof {
    /// SAT and the sweep take turns of this much work or so many states, and SAT's notes are written after each.
    pub const WORK_OF_A_TURN: u64 = 100_000;
    /// The sweep gives up once it keeps so many states, whose clauses would near the limit on a proof.
    pub const MOST_STATES: usize = 6_000_000;
}

/// Making instances.
pub(crate) mod plant {
    /// Attempted exchanges for each square. A test checks that no trace of the tiling is left.
    pub const STIRS_PER_SQUARE: usize = 120;
    /// Attempted changes for each square, once the number of holes is right.
    pub const CARVINGS_PER_SQUARE: usize = 60;
    /// How many times as long as that to try for the right number of holes.
    pub const CARVING_PATIENCE: usize = 50;
    /// A small tour may allow no change at all, so small boards get several attempts.
    pub const SQUARES_IN_ALL_ATTEMPTS: usize = 2000;
}

/// Listing tours.
pub(crate) mod enumeration {
    /// The steps without a tour, beyond a share for each path, after which the oracle is asked.
    pub const LEAST_PATIENCE: u64 = 50_000;
    /// How many nodes from the cursor on compete to be branched on.
    pub const LOOKAHEAD: u32 = 16;
    /// The random descents of an estimate, which need only get the order of magnitude.
    pub const PROBES: usize = 300;
    /// The endgame deduces less than the search, so it takes over only so few paths, which is at most 32.
    pub const ENDGAME_PATHS: usize = 24;
    /// And only with so few more free edges than it needs, or a branch without tours could take long.
    pub const ENDGAME_SPARE_EDGES: usize = 22;
    /// Setting one up takes time for each node of the graph.
    pub const ENDGAME_NODES: usize = 1024;
}

/// Counting by a frontier.
pub(crate) mod diagram {
    /// One thread takes so many states through a round at a time.
    pub const STATES_IN_A_PIECE: usize = 2048;
    /// What so many pieces lead to is held, until it is merged with the rest.
    pub const PIECES_AT_ONCE: usize = 16;
    /// From a layer of so many states, the size of the later ones can be foreseen.
    pub const STATES_THAT_FORETELL: usize = 100_000;
    /// A sweep gives up at once if it is foreseen to need so many times its memory.
    pub const HOPELESS_EXCESS: f64 = 8.0;
}

pub(crate) mod estimate {
    /// The independent runs of a batch. With so many, two standard errors cover about 19 cases in 20.
    pub const RUNS: usize = 40;
    /// Without a time limit a run takes about so many states through a step, in all.
    pub const STATES_IN_A_RUN: usize = 1 << 19;
    /// But its beam has at least and at most so many.
    pub const USUAL_WIDTHS: [usize; 2] = [500, 4000];
    /// Under a time limit, the first beam is this narrow, and the others grow up to the second figure.
    pub const TIMED_WIDTHS: [usize; 2] = [16, 20_000];
    /// The share of the time left that a batch is planned to take, since one that is cut short is lost.
    pub const SHARE_OF_TIME: f64 = 0.8;
    /// Above this relative error a few runs outweigh the rest, and the error is itself unsure.
    pub const LARGEST_SURE_ERROR: f64 = 0.2;
    /// A run goes through so many rounds while its states are in the cache.
    pub const ROUNDS_AT_ONCE: usize = 16;
    /// More passes bring the number of states hardly any nearer to the width.
    pub const THRESHOLD_PASSES: usize = 3;
    /// The messages have settled well before.
    pub const SWEEPS_OF_BELIEF: usize = 100;
    /// No message is surer than this, either way.
    pub const LONGEST_ODDS: f64 = 1e4;
    /// No factor is smaller than this share of the largest in its table, unless it is 0.
    pub const LEAST_FACTOR: f64 = 1e-6;
}

pub(crate) mod folder {
    /// A stage has at most so many steps, and leaves so many slots alone unless it has only one. Changing either
    /// changes the shards, and so needs a new version of the folder.
    pub const LONGEST_STAGE: usize = 4;
    /// Fewer slots have too few patterns to spread the states evenly.
    pub const SLOTS_OF_A_KEY: u32 = 10;
    /// A shard is read once for each piece. If so many do not fit, the count gives up.
    pub const MOST_PIECES: u32 = 256;
    /// A task is given so many times the memory that its states take in their files.
    pub const ROOM_TO_GROW: u64 = 8;
    /// The bytes of a task. Smaller ones are quicker in memory, but each reads from the file of every other.
    pub const LARGEST_TASK: u64 = 48 << 20;
    /// Enough that the workers finish at about the same time.
    pub const TASKS_PER_WORKER: u64 = 4;
    /// A layer of at most so many bytes is not worth handing out.
    pub const LARGEST_LAYER_IN_HAND: u64 = 16 << 20;
    /// Until a count is this old it does not wait for the disk, and a loss of power may mean a new start.
    pub const SECONDS_AT_RISK: f64 = 60.0;
    /// The lists of files and tasks get one part in so many of the memory.
    pub const LISTS_IN_MEMORY: u64 = 4;
    /// Lists of so many bytes are let be, as the program itself takes more.
    pub const SHORT_LISTS: u64 = 4 << 20;
    /// With less memory for each, fewer threads work.
    pub const LEAST_MEMORY_OF_A_THREAD: u64 = 1 << 20;
    /// The least time from one forecast to the next.
    pub const SECONDS_BETWEEN_FORECASTS: f64 = 2.0;
}

pub(crate) mod sample {
    /// A problem whose tours are listed in so many steps, and have so many squares in all, is sampled from the list.
    pub const TRIAL_STEPS: u64 = 1 << 18;
    /// The squares in all the tours of that trial.
    pub const TRIAL_SQUARES: u64 = 1 << 20;
    /// The same trial has only so many tours where each takes a solver.
    pub const TRIAL_NUMBERINGS: u64 = 200;
    /// Draws are made together, as many as have so many nodes.
    pub const NODES_AT_ONCE: usize = 1 << 15;
    /// Covers are used if so many draws give so many tours. Tours, of which clues may want few, need only one.
    pub const TRIAL_DRAWS: [usize; 2] = [4096, 16];
    /// On a long board a draw takes longer and a cover is seldom a tour, so the trial ends after so many batches.
    pub const MOST_TRIAL_BATCHES: usize = 32;
    /// One pass through a long list picks tours of so many squares in all.
    pub const SQUARES_IN_A_PASS: u64 = 1 << 25;
}

pub(crate) mod sweep {
    /// Without lines to go by, so many orders are tried, as one a node narrower has a third of the states.
    pub const MOST_ORDERS: usize = 300;
    /// But fewer on a large graph: so many nodes take about a tenth of a second.
    pub const NODES_IN_ALL_ORDERS: usize = 30_000;
    /// Threads take states a task at a time: small enough to finish together, large enough to seldom meet.
    pub const TASKS_PER_THREAD: usize = 16;
    /// The most states of a task, so that a stop is noticed soon.
    pub const LARGEST_TASK: usize = 2048;
    /// Fewer states take less time than starting a thread.
    pub const STATES_WORTH_A_THREAD: usize = 256;
    /// For fewer groups, working out an outlook costs more than it saves.
    pub const GROUPS_WORTH_AN_OUTLOOK: usize = 16;
    /// A fuller table keeps more pairings twice, and an emptier one leaves the cache sooner.
    pub const TABLE_PER_STATE: usize = 4;
    /// The work of one thread at a time, as mirror images are turned over.
    pub const GROUPS_FOLDED_AT_ONCE: usize = 1024;
}

pub(crate) mod best {
    /// The rounds that make up the fixed effort. Later ones can build on the best of the earlier.
    pub const FIXED_ROUNDS: u32 = 3;
    /// The fixed effort for squares, while nothing at all has been found. Each further round is twice as long.
    pub const ROUNDS_WITHOUT_A_TOUR: u32 = 5;
    /// The steps of the worms in such a round: about a second on two cores. A small board needs fewer.
    pub const ROUND_STEPS: u64 = 16_000_000;
    pub const ROUND_STEPS_PER_SQUARE: u64 = 60_000;
    /// A run of so many steps a square mostly finds the best border of its crystal.
    pub const STEPS_PER_SQUARE: u64 = 2000;
    /// Beyond this, more runs do more good than longer ones.
    pub const LONGEST_STEPS_PER_SQUARE: u64 = 8000;
    /// After the fixed effort each round is twice as long as the last, so many times.
    pub const MOST_DOUBLINGS: u32 = 8;
    /// The runs of a round, and so the most cores that the fixed effort uses.
    pub const MOST_RUNS: u64 = 32;
    /// The tours that are kept to be warmed again.
    pub const LEADERS: usize = 4;
    /// The steps of a list of all tours that are worth taking for a proof: under a second.
    pub const LISTING_STEPS: u64 = 3_000_000;
    /// With more squares to fill in than this, it is not worth asking how long the list is.
    pub const LARGEST_LISTED: u64 = 400;
    /// With clues each tour takes a solver, so few are listed, and only on a board with so few squares to fill in.
    pub const LISTED_NUMBERINGS: u64 = 200;
    pub const LARGEST_LISTED_NUMBERING: u64 = 100;
    /// The solver's work on a tour of every square, before shorter ones get their turn.
    pub const SOLVING_WORK: u64 = 4_000_000;
    /// The squares so far from the edge of a plain board are all that its bounds look at.
    pub const BORDER_DEPTH: i32 = 6;
}

pub(crate) mod cooling {
    /// A board of so many squares is cooled as a whole, and may change its crystal.
    pub const LARGEST_SMALL_BOARD: usize = 2600;
    /// On a larger one, the squares that are so many moves at most from a turn.
    pub const LIVELY_DEPTH: u32 = 1;
    /// So many are cooled at once. With more, counting cycles takes longer than changing them, and windows have so many.
    pub const LARGEST_WINDOW: usize = 12_000;
    pub const WINDOW: usize = 4000;
    /// With fewer, a window is not much better than at random, so only a part of a huge board is worked on.
    pub const LEAST_STEPS_PER_SQUARE: u64 = 100;
    /// A knight's straight lines melt at a temperature of about 0.44 turns. A fresh run begins in the first range, and
    /// a guided or warmed one in the second.
    pub const MELTING: [f32; 2] = [0.44, 0.56];
    pub const WARM: [f32; 2] = [0.36, 0.44];
    /// Below this hardly anything moves.
    pub const COLD: f32 = 0.25;
    /// The temperatures for the fewest crossings and for the most, as multiples of those for turns.
    pub const CROSSING_TEMPERATURES: [f32; 2] = [3.0, 2.0];
    /// A piece whose moves are crossed by more is cooled from a higher temperature, by the square root.
    pub const CROSSERS_OF_A_KNIGHTS_MOVE: f32 = 9.0;
    /// What a second cycle costs, in turns. With less the best weaves are no tours, and with more they cannot change.
    pub const FAULT_COST: [f32; 2] = [0.6, 1.4];
    /// Clues that are missed are seldom met again.
    pub const FAULT_COST_WITH_CLUES: f32 = 10.0;
    /// After a stage without a tour, a fault costs so many times more, and this share of the cooling is taken back.
    pub const FAULT_COST_GROWTH: f32 = 1.7;
    pub const REWARMING: f32 = 0.1;
    /// What is left of a square's welcome after a gap's visit. For crossings, gaps would else never leave the border.
    pub const WEAR_OF_A_VISIT: f32 = 0.99;
    /// The steps of temperature in a cooling, and those in which a guide fades.
    pub const STAGES: u32 = 16;
    pub const GUIDED_STAGES: u32 = 2;
    /// The stages in which a fresh run counts no cycles: one of the first three, or with a guide of the last three.
    pub const BLIND_STAGES: [u32; 4] = [0, 2, 2, 6];
    /// With more cycles than this after those, the worms would take too long, and neighbours are joined at any cost.
    pub const MOST_FAULTS_LEFT_TO_WORMS: u32 = 16;
    /// What an edge against the guide costs at first, in turns.
    pub const GUIDANCE: f32 = 0.6;
    /// On a board of so many squares, half of the fresh runs have a guide.
    pub const SQUARES_WORTH_A_GUIDE: u32 = 200;
    /// A worm that has not closed after so many steps is undone.
    pub const LONGEST_WORM: u64 = 4000;
    /// Half of all worms have only so many, and all do where a long one would nearly always spoil the tour.
    pub const SHORT_WORM: u64 = 32;
    /// With so many edges that have a direction, half of the runs keep that of every edge.
    pub const ONE_WAY_EDGES_WORTH_A_DIRECTION: u32 = 12;
    /// An end of an open tour is offered a move once in so many steps, or no worm would ever close.
    pub const STEPS_PER_LOOK_AT_THE_HUB: u32 = 32;
    /// A walk through so many nodes takes as long as a step.
    pub const NODES_PER_STEP_OF_A_CENSUS: u64 = 10;
}

pub(crate) mod bounds {
    /// Tolls are found for squares so many moves from an irregular one. Further in they would stay near 0.
    pub const DUAL_DEPTH: u32 = 2;
    /// The tolls' temperature is halved so often, with at most so many sweeps at each, and so much work in all.
    pub const DUAL_COOLINGS: u32 = 6;
    pub const DUAL_SWEEPS: u64 = 60;
    pub const DUAL_WORK: u64 = 30_000_000;
    /// A knight's move from a border crosses those from the next three squares along it, and no others.
    pub const CHAIN_MEMORY: usize = 3;
    /// A square with four moves has six choices. With more, the crossings can nearly always be avoided.
    pub const MOST_CHOICES_IN_A_CHAIN: usize = 6;
    /// The chain takes about half a second for so many.
    pub const MOST_CHAINED_SQUARES: usize = 40_000;
    /// The most lines that are tried against those of a piece, for the bound on most crossings.
    pub const MOST_LINES_COMPARED: u64 = 50_000_000;
}

pub(crate) mod longest {
    /// The steps of a run for squares: about a sixth of a second. A small region needs fewer, and a huge one more.
    pub const RUN_STEPS: u64 = 1_500_000;
    pub const LEAST_RUN_STEPS_PER_SQUARE: u64 = 6;
    pub const RUN_STEPS_PER_SQUARE: u64 = 2000;
    /// On a region of so many squares, half of the runs begin with a new cover.
    pub const LARGEST_OFTEN_RESTARTED: usize = 400;
    /// The complete search is tried on so many squares, with so much work at first and four times more in each round.
    pub const LARGEST_EXHAUSTED: usize = 200;
    pub const EXHAUSTING_WORK: u64 = 2_000_000;
    /// The windows for squares have so many, or two or four times as many, and get so many steps for each.
    pub const SMALLEST_MENDED_WINDOW: usize = 50;
    pub const MENDING_STEPS_PER_SQUARE: u64 = 64;
    /// Where there are no straight lines, a longer worm leaves too many small cycles.
    pub const LONGEST_MENDING_WORM: u64 = 128;
    /// What it costs to leave a square out is 1.
    pub const MENDING_TEMPERATURES: [f32; 2] = [1.5, 0.7];
    /// The windows that share one pass over the region: one for so many squares, within these limits. Each of them
    /// makes a pass over all the others.
    pub const SQUARES_PER_WINDOW_AT_ONCE: usize = 1500;
    pub const WINDOWS_AT_ONCE: [usize; 2] = [32, 400];
    /// The weight of a step onto a loose square. A step back off one has its inverse.
    pub const SQUARE_GAIN: f32 = 6.0;
    /// A fault counts as so many squares left out. Another cycle counts as half its squares, up to so many.
    pub const SQUARES_OF_A_FAULT: u32 = 4;
    pub const LARGEST_COSTED_STRAY: u32 = 8;
    /// The labels of a matching are made exact again after a push for every so many squares.
    pub const SQUARES_PER_PUSH_BETWEEN_SURVEYS: usize = 2;
    /// A cover that is made without them looks so far for room, in turn. Further costs more than the windows would.
    pub const REACHES_FOR_ROOM: [usize; 4] = [1, 16, 256, 4096];
    /// An end of a path first looks so far for another, in gaps that it could move to.
    pub const FIRST_REACH_OF_AN_END: usize = 64;
    /// For each end, so often a required one may pass its gap to a neighbour.
    pub const ESCAPES: usize = 20;
    /// Later passes over a cover join very few cycles.
    pub const JOINING_PASSES: u32 = 4;
}
