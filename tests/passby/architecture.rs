//! Imports run one way at every depth, and widgets stay in the window.
//!
//! The source is parsed, so a grouped import, a path in an expression and a re-export all count.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::LazyLock;

use syn::visit::{self, Visit};
use syn::{Item, UseTree, Visibility};

/// Each layer may import only from those before it.
const LAYERS: [&str; 13] = [
    "units", "entity", "curve", "motion", "doppler", "dialogue", "files", "project", "audio",
    "exchange", "ops", "ui", "cli",
];

/// The names from the crate's root down to a module or an item.
type ItemPath = Vec<String>;

/// What one source file refers to, apart from its unit tests.
#[derive(Default)]
struct Module {
    /// Every path that it imports or mentions, as it is written.
    mentions: Vec<ItemPath>,
    /// What each name that it imports or re-exports stands for, as it is written.
    aliases: BTreeMap<String, ItemPath>,
}

struct Crate(BTreeMap<ItemPath, Module>);

/// Parsing takes seconds, so the tests share it.
static SOURCE: LazyLock<Crate> = LazyLock::new(Crate::read);

impl Crate {
    fn read() -> Self {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
        let files =
            walkdir::WalkDir::new(&root).into_iter().map(|entry| entry.unwrap().into_path());
        let sources = files.filter(|file| file.is_file()).map(|file| {
            let name = file.strip_prefix(&root).unwrap().to_str().unwrap().replace('\\', "/");
            (name, std::fs::read_to_string(&file).unwrap())
        });
        Self::parse(sources.filter(|(name, _)| name != "main.rs" && !name.ends_with("tests.rs")))
    }

    /// Each source is a file's path under `src`, and its text.
    fn parse(sources: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<str>)>) -> Self {
        let mut modules = BTreeMap::new();
        for (name, text) in sources {
            let names = name.as_ref().trim_end_matches(".rs").split('/');
            let path = names.filter(|name| !["mod", "lib"].contains(name)).map(str::to_owned);
            let mut module = Module::default();
            module.visit_file(&syn::parse_file(text.as_ref()).unwrap());
            modules.insert(path.collect(), module);
        }
        Self(modules)
    }

    /// Returns the module that defines what `path` names in `from`, or `None` for another crate's.
    fn definer(&self, from: &[String], path: &[String]) -> Option<ItemPath> {
        let mut here = from.to_vec();
        for (index, name) in path.iter().enumerate() {
            let child = [&here[..], std::slice::from_ref(name)].concat();
            let is_last = index + 1 == path.len();
            // A function may have the name of the module or the crate that it comes from.
            let is_function_name = |target: &ItemPath| is_last && target.len() > 1;
            let alias = self.0[&here].aliases.get(name);
            let alias = alias.filter(|target| target[0] != *name || is_function_name(target));
            match (name.as_str(), alias) {
                ("crate", _) => here.clear(),
                ("super", _) => drop(here.pop()),
                ("self", _) => {}
                (_, Some(target)) => {
                    return self.definer(&here, &[target, &path[index + 1..]].concat());
                }
                _ if self.0.contains_key(&child) => here = child,
                _ if index == 0 => return None,
                _ => break,
            }
        }
        Some(here)
    }

    /// Returns every pair of a module and another whose items it uses.
    fn imports(&self) -> BTreeSet<(ItemPath, ItemPath)> {
        let mut imports = BTreeSet::new();
        for (from, module) in &self.0 {
            let definers = module.mentions.iter().filter_map(|path| self.definer(from, path));
            imports.extend(definers.filter(|to| to != from).map(|to| (from.clone(), to)));
        }
        imports
    }

    /// Returns the imports that are part of a circle, in words.
    ///
    /// An import joins the two modules where its ends part ways: two siblings, each with all that is
    /// under it, or a parent's own file and one of its children.
    fn circular_imports(&self) -> Vec<String> {
        let mut edges = BTreeMap::new();
        for (from, to) in self.imports() {
            let shared = from.iter().zip(&to).take_while(|(a, b)| a == b).count();
            let branch = |path: &ItemPath| path[..path.len().min(shared + 1)].join("::");
            edges.insert(
                (branch(&from), branch(&to)),
                format!("{} uses {}", from.join("::"), to.join("::")),
            );
        }
        let leads = |start: &String, goal: &String| {
            let mut reached = BTreeSet::from([start]);
            loop {
                let next =
                    edges.keys().find(|(from, to)| reached.contains(from) && !reached.contains(to));
                let Some((_, to)) = next else { return reached.contains(goal) };
                reached.insert(to);
            }
        };
        edges
            .iter()
            .filter(|((from, to), _)| leads(to, from))
            .map(|(_, example)| example.clone())
            .collect()
    }
}

impl Module {
    fn add_use(&mut self, tree: &UseTree, mut prefix: ItemPath, is_reexport: bool) {
        let alias = match tree {
            UseTree::Path(path) => {
                prefix.push(path.ident.to_string());
                return self.add_use(&path.tree, prefix, is_reexport);
            }
            UseTree::Group(group) => {
                for tree in &group.items {
                    self.add_use(tree, prefix.clone(), is_reexport);
                }
                return;
            }
            UseTree::Glob(_) => None,
            UseTree::Name(name) => {
                prefix.extend((name.ident != "self").then(|| name.ident.to_string()));
                prefix.last().cloned()
            }
            UseTree::Rename(rename) => {
                prefix.extend((rename.ident != "self").then(|| rename.ident.to_string()));
                Some(rename.rename.to_string())
            }
        };
        self.aliases.extend(alias.map(|alias| (alias, prefix.clone())));
        // A re-export only passes a name on. Whoever uses the name depends on its definition.
        if !is_reexport {
            self.mentions.push(prefix);
        }
    }
}

impl Visit<'_> for Module {
    fn visit_item(&mut self, item: &Item) {
        match item {
            Item::Mod(module) if module.ident == "tests" => {}
            Item::Use(import) => {
                self.add_use(
                    &import.tree,
                    Vec::new(),
                    !matches!(import.vis, Visibility::Inherited),
                );
            }
            _ => visit::visit_item(self, item),
        }
    }

    fn visit_path(&mut self, path: &syn::Path) {
        let names: ItemPath =
            path.segments.iter().map(|segment| segment.ident.to_string()).collect();
        // A lone name in lower case is a variable, even where a module is called the same.
        if names.len() > 1 || names[0].starts_with(char::is_uppercase) {
            self.mentions.push(names);
        }
        visit::visit_path(self, path);
    }
}

#[test]
fn each_layer_imports_only_from_those_before_it() {
    let rank = |module: &ItemPath| LAYERS.iter().position(|layer| layer == &module[0]).unwrap();
    let imports = SOURCE.imports();
    assert!(imports.len() > 500, "only {} imports were found", imports.len());
    for (from, to) in imports {
        assert!(rank(&from) >= rank(&to), "{} imports {}", from.join("::"), to.join("::"));
    }
}

#[test]
fn no_modules_import_in_a_circle() {
    let circles = SOURCE.circular_imports();
    assert!(circles.is_empty(), "{}", circles.join("\n"));
}

#[test]
fn only_the_window_uses_its_toolkit() {
    for (path, module) in &SOURCE.0 {
        let uses_toolkit =
            module.mentions.iter().any(|path| path[0].starts_with("egui") || path[0] == "eframe");
        assert!(!uses_toolkit || path[0] == "ui", "{} uses egui", path.join("::"));
    }
}

#[test]
fn a_circle_is_found_through_a_group_a_reexport_and_an_expression() {
    let circles = |in_c: &str| {
        let sources = [
            ("lib.rs", "mod top;"),
            ("top/mod.rs", "mod a; mod b; mod c; pub use b::deep::B;"),
            ("top/a.rs", "use crate::{top::{B}}; pub fn a() {}"),
            ("top/b/mod.rs", "pub mod deep;"),
            ("top/b/deep.rs", "use crate::top::{c::{self as other}}; pub struct B;"),
            ("top/c.rs", in_c),
        ];
        Crate::parse(sources).circular_imports()
    };
    assert_eq!(circles("fn c() { let a = 1; }"), [""; 0]);
    assert_eq!(
        circles("fn c() { super::a::a() }"),
        ["top::a uses top::b::deep", "top::b::deep uses top::c", "top::c uses top::a"]
    );
}
