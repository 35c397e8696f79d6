use knighttour::{ErrorKind, Event, Format, Method, Options, search};

use crate::{brute, brute_clues, problem, squares};

fn first_tour(size: u32, method: Method) -> (u64, String) {
    let mut search = search(&problem(&format!("size({size}).")), method, &Options::new()).unwrap();
    let tour = search.next().unwrap().unwrap();
    assert_eq!(search.visits() - search.backtracks(), u64::from(size * size));
    (search.visits(), tour.format(Format::Index))
}

/// The tours are those of Neal Wagner's knight's tour page.
#[test]
fn the_degree_search_gives_the_textbook_tours() {
    let tour = "[8, 0, 13, 24, 32, 28, 17, 4, 15, 11, 3, 7, 18, 31, 27, 35, 22, 33, 29, 21, 25, 12, 20, 16, 5, 9, 1, \
         14, 6, 2, 10, 23, 34, 26, 30, 19, 8]";
    assert_eq!(first_tour(6, Method::Degree), (1_132, tour.into()));
    let tour = "[10, 0, 17, 2, 8, 25, 40, 57, 51, 61, 55, 38, 23, 6, 12, 22, 7, 13, 3, 9, 24, 41, 56, 50, 60, 54, \
         39, 45, 62, 47, 53, 63, 46, 31, 14, 4, 21, 15, 5, 11, 1, 16, 33, 48, 58, 52, 42, 32, 49, 59, 44, 34, \
         28, 18, 35, 29, 19, 36, 30, 20, 26, 43, 37, 27, 10]";
    assert_eq!(first_tour(8, Method::Degree), (64, tour.into()));
    let tour = "[12, 0, 21, 2, 10, 31, 50, 71, 90, 82, 94, 86, 98, 79, 87, 99, 78, 59, 38, 19, 7, 15, 3, 11, 30, 51, \
         70, 91, 83, 95, 76, 88, 96, 84, 92, 80, 61, 40, 52, 60, 81, 93, 85, 97, 89, 68, 49, 28, 9, 17, 29, \
         8, 16, 4, 25, 6, 18, 39, 58, 66, 74, 62, 41, 20, 1, 13, 5, 26, 14, 22, 34, 46, 54, 73, 65, 77, 69, \
         57, 36, 44, 23, 42, 63, 75, 67, 48, 27, 35, 47, 55, 43, 24, 32, 53, 72, 64, 56, 37, 45, 33, 12]";
    assert_eq!(first_tour(10, Method::Degree), (5_919_818, tour.into()));
}

#[test]
fn plain_backtracking_gives_the_textbook_tour() {
    let tour = "[0, 8, 16, 5, 9, 17, 4, 15, 23, 34, 26, 30, 19, 6, 2, 10, 21, 29, 33, 25, 12, 1, 14, 18, 31, 27, 35, \
         22, 11, 3, 7, 20, 28, 32, 24, 13, 0]";
    assert_eq!(first_tour(6, Method::Backtrack), (741_539_008, tour.into()));
}

#[test]
fn every_method_finds_exactly_the_tours_of_brute_force() {
    for ((problem, tours), method) in
        brute::cases(60, 900).zip([Method::Backtrack, Method::Degree, Method::Warnsdorff].into_iter().cycle())
    {
        let mut search = search(&problem, method, &Options::new()).unwrap();
        let found: Vec<_> = search.by_ref().map(|tour| squares(&tour.unwrap())).collect();
        assert!(found.iter().all(|tour| brute::is_tour(&problem, tour)));
        assert_eq!((found.len(), search.reason().is_some()), (tours.len(), tours.is_empty()), "{problem}");
    }
}

#[test]
fn a_deep_search_needs_no_stack_and_a_stopped_one_proves_nothing() {
    let deep = problem("size(2,100000). leaper(0,1). open. start(1,1).");
    assert!(search(&deep, Method::Warnsdorff, &Options::new()).unwrap().next().unwrap().is_ok());
    let mut stopped = search(&problem("size(7)."), Method::Backtrack, &Options::new().stop_when(|| true)).unwrap();
    assert_eq!(stopped.next().unwrap().unwrap_err().kind(), ErrorKind::Stopped);
    assert!(stopped.next().is_none() && stopped.reason().is_none());
}

#[test]
fn a_trace_replays_to_the_same_tours_and_counts() {
    let problems =
        brute::cases(61, 200).map(|case| case.0).chain(brute_clues::clued_cases(62, 300).map(|case| case.problem));
    for (problem, method) in problems.zip([Method::Backtrack, Method::Degree, Method::Warnsdorff].into_iter().cycle()) {
        let [mut plain, mut traced] = [0, 1].map(|_| search(&problem, method, &Options::new()).unwrap());
        let (mut path, mut placed, mut taken) = (Vec::new(), 0, 0);
        while let Some(event) = traced.next_event() {
            match event.unwrap() {
                Event::Place(square, step) => {
                    assert!(
                        path.last().is_none_or(|&last| brute::is_leap(&problem, last, square))
                            && !path.contains(&square)
                    );
                    path.push(square);
                    placed += 1;
                    assert_eq!(step as usize, path.len());
                }
                Event::Backtrack(square, step) => {
                    assert_eq!((path.len(), path.pop()), (step as usize, Some(square)));
                    taken += 1;
                }
                Event::Tour(tour) => {
                    assert!(tour == plain.next().unwrap().unwrap() && squares(&tour) == path, "{problem}");
                }
                other => panic!("{other}"),
            }
        }
        assert!(plain.next().is_none() && plain.reason() == traced.reason());
        assert_eq!((placed, taken), (plain.visits(), plain.backtracks()), "{problem}");
    }
}
