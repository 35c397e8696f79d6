//! Which files `solve --proof` leaves behind.

use crate::shell;

#[test]
fn only_a_refutation_writes_files() {
    let listed =
        |command: &str| shell(&format!("knighttour solve {command} --proof why.v1 > /dev/null; echo $? $(ls -A)")).1;
    assert_eq!(listed("4"), "1 why.v1.lp why.v1.opb why.v1.pbp\n");
    assert_eq!(listed("4 --competition --explain"), "20 why.v1.lp why.v1.opb why.v1.pbp\n");
    assert_eq!(listed("6"), "0\n");
    assert_eq!(listed("3001 --time-limit 0.01"), "3\n");
    assert_eq!(listed("100001"), "2\n");
}

#[test]
fn a_proof_never_replaces_the_problem_or_the_answer() {
    for input in ["mine.lp", "./mine.lp", "< mine.lp"] {
        let (_, said, errors) = shell(&format!(
            "echo 'size(4). % mine' > mine.lp; knighttour solve {input} --proof mine; echo $? $(ls -A); cat mine.lp"
        ));
        assert_eq!(said, "2 mine.lp\nsize(4). % mine\n");
        assert!(errors.contains("would replace mine.lp"), "{errors}");
    }
    let again =
        shell("knighttour solve 4 --proof why; rm why.opb; knighttour solve why.lp --proof why; echo $? $(ls -A)");
    assert!(again.1.ends_with("1 why.lp why.opb why.pbp\n"), "{again:?}");
    let (_, said, errors) = shell("knighttour solve 4 --proof why -o ./why.lp; echo $? $(ls -A)");
    assert!(said == "2\n" && errors.contains("-o and --proof"), "{said} {errors}");
}

#[test]
fn a_proof_that_cannot_be_written_leaves_nothing() {
    for (name, cause) in
        [("nowhere/why", "cannot write nowhere/why"), ("why", "cannot write why.pbp"), ("why.pbp/", "is a folder")]
    {
        let (_, said, errors) =
            shell(&format!("mkdir why.pbp; knighttour solve 4 --proof {name}; echo $? $(ls -A) $(ls -A why.pbp)"));
        assert!(said == "2 why.pbp\n" && errors.contains(cause), "{said} {errors}");
    }
}

#[test]
fn a_proof_is_written_through_a_link() {
    let script = "ln -s real why.opb; knighttour solve 4 --proof why; test -L why.opb && head -1 real";
    assert_eq!(shell(script).1, "UNSATISFIABLE\n* knighttour proof 4\n");
    let (_, _, errors) = shell("ln -s real why.opb; knighttour solve 4 --proof why -o real");
    assert!(errors.contains("-o and --proof"), "{errors}");
}
