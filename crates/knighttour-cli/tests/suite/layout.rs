//! Holds the library to the map in docs/architecture.md, and every crate to having no circle of imports.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use crate::repository;

/// The names that lead from a crate's root to a module or an item.
type ModulePath = Vec<String>;

/// The code of each module under a folder, without comments and unit tests.
fn modules(folder: &Path, prefix: &[String]) -> BTreeMap<ModulePath, String> {
    let mut found = BTreeMap::new();
    for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_stem().unwrap().to_string_lossy().into_owned();
        let own = if ["mod", "lib"].contains(&name.as_str()) { prefix.to_vec() } else { [prefix, &[name]].concat() };
        if path.is_dir() {
            found.extend(modules(&path, &own));
        } else if path.extension().is_some_and(|extension| extension == "rs") && !path.ends_with("tests.rs") {
            let text = std::fs::read_to_string(path).unwrap();
            let lines = text.lines().take_while(|&line| line != "mod tests {");
            found.insert(own, lines.filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n"));
        }
    }
    found
}

/// Each path in some code that begins with `crate` or `super`, from the crate's root. Braces are opened one level deep.
fn imports(module: &[String], code: &str) -> Vec<ModulePath> {
    let is_in_path = |sign: char| sign.is_alphanumeric() || sign == '_' || sign == ':';
    let starts = code.match_indices("crate::").chain(code.match_indices("super::")).map(|found| found.0);
    let mut paths = Vec::new();
    for rest in starts.filter(|&start| !code[..start].ends_with(is_in_path)).map(|start| &code[start..]) {
        let (head, tail) = rest.split_at(rest.find(|sign| !is_in_path(sign)).unwrap_or(rest.len()));
        let items = tail.strip_prefix('{').map_or("", |items| items.split('}').next().unwrap());
        for item in items.split(',') {
            let mut path = module.to_vec();
            for name in [head, item.trim()].concat().split("::") {
                match name {
                    "crate" => path.clear(),
                    "super" => _ = path.pop(),
                    _ => path.push(name.into()),
                }
            }
            paths.push(path);
        }
    }
    paths
}

/// For each module, those beside it in its folder that it or anything inside it imports.
fn imports_among_siblings(source: &str) -> BTreeMap<ModulePath, BTreeSet<ModulePath>> {
    let modules = modules(&repository().join("crates").join(source).join("src"), &[]);
    let mut imported: BTreeMap<_, _> = modules.keys().map(|module| (module.clone(), BTreeSet::new())).collect();
    for (module, code) in &modules {
        for path in imports(module, code) {
            let shared = module.iter().zip(&path).take_while(|(one, other)| one == other).count();
            if let (Some(own), Some(other)) = (module.get(..=shared), path.get(..=shared))
                && modules.contains_key(other)
            {
                imported.get_mut(own).unwrap().insert(other.to_vec());
            }
        }
    }
    imported
}

#[test]
fn imports_are_those_of_the_map() {
    let page = std::fs::read_to_string(repository().join("docs/architecture.md")).unwrap();
    let rows =
        page.lines().skip_while(|line| !line.starts_with("| Module")).skip(2).take_while(|line| line.starts_with('|'));
    let names = |cell: &str| cell.split('`').skip(1).step_by(2).map(String::from).collect::<BTreeSet<_>>();
    let mut mapped = BTreeMap::new();
    for cells in rows.map(|row| row.split('|').collect::<Vec<_>>()) {
        assert!(
            names(cells[3]).iter().all(|import| mapped.contains_key(import)),
            "{} imports a module below it",
            cells[1]
        );
        mapped.insert(names(cells[1]).pop_first().unwrap(), names(cells[3]));
    }
    let mut actual = BTreeMap::new();
    for (module, imported) in imports_among_siblings("knighttour").into_iter().filter(|each| each.0.len() == 1) {
        let others = imported.into_iter().flatten().filter(|name| name != "error");
        actual.insert(module.concat(), others.collect::<BTreeSet<_>>());
    }
    assert_eq!(actual, mapped);
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    for source in ["knighttour", "knighttour-cli", "knighttour-py", "knighttour-web"] {
        let mut left = imports_among_siblings(source);
        // Only a circle, and what imports one, survives taking away the modules that import none of the rest.
        while let Some(leaf) = left.iter().find(|each| !each.1.iter().any(|other| left.contains_key(other))) {
            left.remove(&leaf.0.clone());
        }
        assert!(
            left.is_empty(),
            "{source} has a circle among {:?}",
            left.keys().map(|path| path.join("::")).collect::<Vec<_>>()
        );
    }
}
