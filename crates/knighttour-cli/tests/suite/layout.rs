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
            let text = std::fs::read_to_string(path).unwrap().replace("pub(in crate::", "pub(in ");
            let lines = text.lines().take_while(|&line| line != "mod tests {");
            found.insert(own, lines.filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n"));
        }
    }
    found
}

fn is_in_path(sign: char) -> bool {
    sign.is_alphanumeric() || sign == '_' || sign == ':'
}

/// Each path of several names in some code, with braces opened one level deep.
fn paths(code: &str) -> Vec<ModulePath> {
    let mut paths = Vec::new();
    let starts = code.match_indices("::").map(|(place, _)| code[..place].trim_end_matches(is_in_path).len());
    for rest in starts.collect::<BTreeSet<_>>().into_iter().map(|start| &code[start..]) {
        let (head, tail) = rest.split_at(rest.find(|sign| !is_in_path(sign)).unwrap_or(rest.len()));
        let items = tail
            .strip_prefix('{')
            .map_or("", |items| items.split('}').next().unwrap().trim_end().trim_end_matches(','));
        paths.extend(items.split(',').map(|item| [head, item.trim()].concat().split("::").map(String::from).collect()));
    }
    paths
}

/// The module that defines what a path names, whichever modules pass it on. `None` if it is of another crate.
fn definer(modules: &BTreeMap<ModulePath, String>, from: &[String], path: &[String]) -> Option<ModulePath> {
    let mut module = from.to_vec();
    for (place, name) in path.iter().enumerate() {
        match name.as_str() {
            "crate" => module.clear(),
            "super" => _ = module.pop(),
            "self" => {}
            _ if modules.contains_key(&[&module[..], std::slice::from_ref(name)].concat()) => module.push(name.clone()),
            _ if place == 0 => return None,
            _ => {
                let mut passed_on = statements(&modules[&module]).filter(|each| each.contains("use ")).flat_map(paths);
                let source = passed_on.find(|path| path.last() == Some(name));
                return source.map_or(Some(module.clone()), |path| definer(modules, &module, &path));
            }
        }
    }
    Some(module)
}

fn statements(code: &str) -> impl Iterator<Item = &str> {
    code.split(';')
}

/// For each file, the others whose names it uses. Passing a name on is no use of it.
fn imports(source: &str) -> BTreeMap<ModulePath, BTreeSet<ModulePath>> {
    let modules = modules(&repository().join("crates").join(source).join("src"), &[]);
    let imported = |(module, code): (&ModulePath, &String)| {
        let passes_on = |each: &&str| each.contains("pub use ") || each.contains(") use ");
        let (exports, own): (Vec<&str>, Vec<&str>) = statements(code).partition(passes_on);
        let types: BTreeSet<&str> =
            own.iter().flat_map(|each| each.split(|sign: char| !sign.is_alphanumeric())).collect();
        let is_used = |name: &String| name.starts_with(char::is_uppercase) && types.contains(name.as_str());
        let used = exports.into_iter().flat_map(paths).filter(|path| path.last().is_some_and(is_used));
        let others =
            own.iter().flat_map(|each| paths(each)).chain(used).filter_map(|path| definer(&modules, module, &path));
        (module.clone(), others.filter(|other| other != module).collect())
    };
    modules.iter().map(imported).collect()
}

/// The same between the files and folders that are so many levels down, with all that is inside them.
fn imports_at(source: &str, depth: usize) -> BTreeMap<ModulePath, BTreeSet<ModulePath>> {
    let cut = |module: &ModulePath| module[..depth.min(module.len())].to_vec();
    let mut imported = BTreeMap::<_, BTreeSet<_>>::new();
    for (module, others) in imports(source) {
        imported.entry(cut(&module)).or_default().extend(others.iter().map(cut).filter(|other| *other != cut(&module)));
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
    for (module, imported) in imports_at("knighttour", 1).into_iter().filter(|each| each.0.len() == 1) {
        let others = imported.into_iter().flatten().filter(|name| name != "error");
        actual.insert(module.concat(), others.collect::<BTreeSet<_>>());
    }
    assert_eq!(actual, mapped);
}

#[test]
fn no_files_or_folders_import_each_other_in_a_circle() {
    let sources = ["knighttour", "knighttour-cli", "knighttour-py", "knighttour-web"];
    for (source, depth) in sources.into_iter().flat_map(|source| (1..=5).map(move |depth| (source, depth))) {
        let mut left = imports_at(source, depth);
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

#[test]
fn the_library_names_no_flag() {
    for (module, code) in modules(&repository().join("crates/knighttour/src"), &[]) {
        let is_flag = |after: &str| after.starts_with(char::is_lowercase) && !after.starts_with("text`");
        assert!(
            !code.split("--").skip(1).any(is_flag),
            "{} names a flag; give its error a `Setting`",
            module.join("::")
        );
    }
}
