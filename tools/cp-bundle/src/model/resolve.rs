//! Finds the units that a path in a `use` or an `impl` header refers to.

use crate::model::draft::Kind;
use crate::model::library::{Library, ROOT, Unit, UnitId};
use std::cell::RefCell;
use std::collections::HashMap;
use syn::visit::{self, Visit};

/// Deeper than this, aliases are going round in a circle.
const MAX_DEPTH: usize = 12;

/// What ties a unit to others, beyond the names that it mentions.
#[derive(Default)]
pub struct Links {
    /// For a `use`: what it imports. Empty if that is outside the bundle.
    pub targets: Vec<UnitId>,
    /// For a `use`: what that is in the end, past other imports.
    pub definitions: Vec<UnitId>,
    /// For a glob over an enum: the variants that it imports.
    pub variants: Vec<String>,
    /// For an `impl`: the library's types and traits in its header. Conditions can give one name
    /// several definitions, so each entry lists alternatives.
    pub subjects: Vec<Vec<UnitId>>,
    /// For an `impl` of a trait: its name, and its definitions if it is the library's.
    pub implements: Option<(String, Vec<UnitId>)>,
}

struct Resolver<'a> {
    library: &'a Library,
    units: &'a [Unit],
    /// By module and name.
    children: HashMap<(UnitId, &'a str), Vec<UnitId>>,
    /// What each import leads to in the end. It is empty while being worked out, which cuts cycles.
    followed: RefCell<HashMap<UnitId, Vec<UnitId>>>,
}

impl Library {
    /// For each unit.
    pub fn links(&self) -> Vec<Links> {
        let mut children = HashMap::<_, Vec<_>>::new();
        for (id, unit) in self.units.iter().enumerate().skip(1) {
            children.entry((unit.parent, unit.name.as_str())).or_default().push(id);
        }
        let resolver =
            Resolver { library: self, units: &self.units, children, followed: RefCell::default() };
        (0..self.units.len()).map(|id| resolver.links(id)).collect()
    }
}

impl Resolver<'_> {
    fn links(&self, id: UnitId) -> Links {
        let (unit, module) = (&self.units[id], self.library.module_of(id));
        let mut links = Links::default();
        if unit.kind == Kind::Use {
            links.targets = self.resolve(module, &unit.path());
            links.targets.retain(|&target| target != id);
            links.definitions = self.follow(&links.targets);
            let sources = links.definitions.iter().filter(|_| unit.name == "*");
            let enums = sources
                .filter_map(|&id| syn::parse_str::<syn::ItemEnum>(&self.units[id].head).ok());
            links.variants = enums.flat_map(|e| e.variants).map(|v| v.ident.to_string()).collect();
        } else if let Some(header) = impl_header(unit) {
            let mut paths = PathCollector::new(&header.generics);
            if let Some((_, path, _)) = &header.trait_ {
                paths.visit_path(path);
                let name =
                    path.segments.last().map(|last| last.ident.to_string()).unwrap_or_default();
                let mut traits = self.types(module, &paths.found[..1], 0).concat();
                traits.retain(|&id| self.units[id].kind == Kind::Trait);
                links.implements = Some((name, traits));
            }
            paths.visit_type(&header.self_ty);
            links.subjects = self.types(module, &paths.found, 0);
        }
        links
    }

    /// The types and traits that `paths` name, looking through aliases.
    fn types(&self, module: UnitId, paths: &[Vec<String>], depth: usize) -> Vec<Vec<UnitId>> {
        let mut types = Vec::new();
        for path in paths {
            let path: Vec<_> = path.iter().map(String::as_str).collect();
            let mut found = self.follow(&self.resolve(module, &path));
            if let [only] = found[..]
                && let Ok(alias) = syn::parse_str::<syn::ItemType>(&self.units[only].head)
                && depth < MAX_DEPTH
            {
                let mut paths = PathCollector::new(&alias.generics);
                paths.visit_type(&alias.ty);
                types.extend(self.types(self.library.module_of(only), &paths.found, depth + 1));
            }
            found.retain(|&id| matches!(self.units[id].kind, Kind::Type | Kind::Trait));
            types.extend((!found.is_empty()).then_some(found));
        }
        types
    }

    /// The units that bind the last segment of `path`. A variant resolves to its enum.
    fn resolve(&self, module: UnitId, path: &[&str]) -> Vec<UnitId> {
        let mut found = vec![module];
        for &segment in path {
            let step = |scope: UnitId| match (self.units[scope].kind, segment) {
                (Kind::Module, "crate") => vec![ROOT],
                (Kind::Module, "self") => vec![scope],
                (Kind::Module, "super") => vec![self.units[scope].parent],
                (Kind::Module, _) => self.look_up(scope, segment, &mut Vec::new()),
                (Kind::Type, _) => vec![scope],
                _ => Vec::new(),
            };
            found = self.follow(&found).into_iter().flat_map(step).collect();
        }
        found
    }

    fn look_up(&self, module: UnitId, name: &str, seen: &mut Vec<UnitId>) -> Vec<UnitId> {
        if seen.contains(&module) || name == "std" {
            return Vec::new();
        }
        seen.push(module);
        let named = |name| self.children.get(&(module, name)).cloned();
        named(name).unwrap_or_else(|| {
            let sources = self.follow(&named("*").unwrap_or_default());
            sources.into_iter().flat_map(|source| self.look_up(source, name, seen)).collect()
        })
    }

    /// Replaces each import with the definitions that it leads to.
    fn follow(&self, units: &[UnitId]) -> Vec<UnitId> {
        let follow_one = |&id: &UnitId| {
            let unit = &self.units[id];
            if unit.kind != Kind::Use {
                return vec![id];
            } else if let Some(known) = self.followed.borrow().get(&id) {
                return known.clone();
            }
            self.followed.borrow_mut().insert(id, Vec::new());
            let found = self.follow(&self.resolve(unit.parent, &unit.path()));
            self.followed.borrow_mut().insert(id, found.clone());
            found
        };
        let mut found: Vec<_> = units.iter().flat_map(follow_one).collect();
        found.sort_unstable();
        found.dedup();
        found
    }
}

pub fn impl_header(unit: &Unit) -> Option<syn::ItemImpl> {
    (unit.kind == Kind::Impl).then(|| syn::parse_str(&format!("{}{{}}", unit.head)).ok())?
}

struct PathCollector {
    parameters: Vec<String>,
    found: Vec<Vec<String>>,
}

impl PathCollector {
    fn new(generics: &syn::Generics) -> Self {
        let parameters = generics.type_params().map(|p| p.ident.to_string()).collect();
        Self { parameters, found: Vec::new() }
    }
}

impl Visit<'_> for PathCollector {
    fn visit_path(&mut self, path: &syn::Path) {
        let segments: Vec<_> = path.segments.iter().map(|s| s.ident.to_string()).collect();
        if !self.parameters.contains(&segments[0]) {
            self.found.push(segments);
        }
        visit::visit_path(self, path);
    }
}

#[test]
fn imports_and_impls_lead_to_their_definitions() {
    use crate::model::draft::{Draft, Drafts};
    let draft = |kind, name: &str, head: &str, body: &str| {
        Draft::new(kind, name, head.parse().unwrap(), body.parse().unwrap())
    };
    let import = |name, path| draft(Kind::Use, name, "pub", path);
    let implementation = |header| draft(Kind::Impl, "", header, "");
    // Each item stands in the module `kit`, and leads to these names.
    let cases = [
        (import("Point", "self::shapes::Point"), "Point"),
        (import("Renamed", "crate::kit::Dot"), "Point"),
        (import("ByGlob", "self::prelude::Area"), "Area"),
        (import("Left", "self::shapes::Side::Left"), "Side"),
        (import("Display", "std::fmt::Display"), ""),
        (import("Circle", "self::Circle"), ""),
        (implementation("impl shapes::Area for Vec<Dot>"), "Area Point"),
        (implementation("impl Clone for Pair"), "Point"),
        (implementation("impl<Dot> Clone for Vec<Dot>"), ""),
    ];
    for (item, expected) in cases {
        let shapes = vec![
            draft(Kind::Type, "Point", "struct Point;", ""),
            draft(Kind::Type, "Side", "enum Side { Left }", ""),
            draft(Kind::Trait, "Area", "trait Area", ""),
        ];
        let kit = draft(Kind::Module, "kit", "", "").with(vec![
            draft(Kind::Module, "shapes", "", "").with(shapes),
            draft(Kind::Module, "prelude", "", "").with(vec![import("*", "super::shapes::*")]),
            import("Dot", "self::shapes::Point"),
            draft(Kind::Alias, "Pair", "type Pair = (Dot, u8);", ""),
            item,
        ]);
        let library = Library::from(Drafts { roots: vec![(0, kit)], exported_macros: Vec::new() });
        let links = library.links().pop().unwrap();
        let found = links.definitions.iter().chain(links.subjects.iter().flatten());
        let names: Vec<_> = found.map(|&id| &*library.units[id].name).collect();
        assert_eq!(names.join(" "), expected);
    }
}
