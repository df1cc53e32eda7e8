//! The task's own code as one text, with its comments and layout.
//!
//! It is edited only where a single file forces that: modules and included files move in, features
//! are settled, and each module that names a crate imports it.

use crate::cfg::{Cfg, Condition, Target};
use crate::edits::{Edits, edited};
use crate::files::{self, Place};
use crate::graph::{CrateId, Graph};
use crate::load::has;
use crate::mentions::Mentions;
use crate::rewrite::PRELUDE_2021;
use crate::tokens::{
    self, attribute, is_path_start, is_punct, is_word, list, macro_call, starts_with_colons,
};
use anyhow::Result;
use proc_macro2::{Delimiter, Span, TokenStream, TokenTree};
use quote::ToTokens;
use std::collections::{BTreeMap, BTreeSet};
use syn::Item;
use syn::spanned::Spanned;

pub const IMPORTS_MODULE: &str = "bundled_crates";

#[derive(Default)]
pub struct TaskSource {
    pub text: String,
    pub mentions: Mentions,
    /// The part of `mentions` that is under a `#[cfg]`, which the analysis may have had off.
    pub conditional: Mentions,
    /// The names in its `use` declarations, which must exist even if they are never used.
    pub imports: BTreeSet<String>,
    /// The names by which it knows its dependencies.
    pub crates: BTreeMap<String, CrateId>,
    /// The crates that it declares with `#[macro_use]`.
    pub macro_sources: BTreeSet<CrateId>,
}

impl TaskSource {
    /// Also takes out of `graph` the dependencies that the code never names.
    pub fn read(graph: &mut Graph) -> Result<Self> {
        let mut source = Self { crates: graph.task().dependencies.clone(), ..Self::default() };
        source.text =
            source.file(graph, &Place::owning_its_folder(graph.task().root_file.clone()), true)?;
        let code: TokenStream = source.text.parse().map_err(|error| anyhow::anyhow!("{error}"))?;
        source.note_names(code);

        source.crates.retain(|name, _| source.mentions.has(name));
        let is_used = |id: &CrateId| {
            source.crates.values().any(|used| used == id) || source.macro_sources.contains(id)
        };
        if let Some(task) = graph.crates.last_mut() {
            task.dependencies.retain(|_, id| is_used(id));
        }
        let is_taken = |prefix: &str| {
            let mut rests = source.mentions.all().filter_map(|name| name.strip_prefix(prefix));
            rests.any(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
        };
        while is_taken(&graph.prefix) {
            graph.prefix.push('L');
        }
        // A crate that the task names must be there, even if nothing in it is used.
        source.mentions.items.extend(source.crates.values().map(|&id| graph.module(id)));
        Ok(source)
    }

    fn note_names(&mut self, code: TokenStream) {
        self.mentions = Mentions::of(code.clone());
        tokens::walk(code, &mut |_, rest| {
            let ends_item = |token: &TokenTree| match token {
                TokenTree::Group(group) => group.delimiter() == Delimiter::Brace,
                _ => is_punct(Some(token), ';'),
            };
            let item =
                || rest.split_inclusive(ends_item).next().into_iter().flatten().cloned().collect();
            if is_word(rest.first(), "use") {
                self.imports.extend(Mentions::of(item()).items);
            } else if let Some((_, contents)) = attribute(rest)
                && is_word(list(contents.clone()).first(), "cfg")
                && contents.to_string() != "cfg (test)"
            {
                self.conditional.add(item(), false);
            }
        });
    }

    fn file(&mut self, graph: &Graph, place: &Place, is_root: bool) -> Result<String> {
        let text = files::read_source(&place.file)?;
        let file = files::parse(&text, &place.file)?;
        let mut edits = self.token_edits(graph, place, file.to_token_stream())?;
        self.item_edits(graph, place, &file.items, &mut edits)?;
        if !is_root && self.needs_imports(&file.items) {
            edits.push((text.len()..text.len(), format!("{}\n", import_line())));
        }
        Ok(edited(text, edits))
    }

    fn item_edits(
        &mut self,
        graph: &Graph,
        place: &Place,
        items: &[Item],
        edits: &mut Edits,
    ) -> Result<()> {
        // These come first, as they give names to every module.
        for item in items {
            if let Item::ExternCrate(item) = item
                && let Some(&id) = graph.task().dependencies.get(&item.ident.to_string())
                && !graph.crates[id].provided
            {
                let name = item.rename.as_ref().map_or(&item.ident, |(_, name)| name);
                self.crates.insert(name.to_string(), id);
                self.macro_sources.extend(has(&item.attrs, "macro_use").then_some(id));
                let import =
                    format!("#[allow(unused_imports)] use crate::{IMPORTS_MODULE}::{name};");
                edits.push((
                    item.span().byte_range(),
                    if name == "_" { String::new() } else { import },
                ));
            }
        }
        for item in items {
            let Item::Mod(module) = item else { continue };
            match (&module.content, module.semi) {
                (None, Some(semi)) if is_for_tests(graph, module) => {
                    edits.push((semi.span.byte_range(), " {}".into()))
                }
                (None, Some(semi)) => {
                    let text =
                        self.file(graph, &place.file_module(&module.ident, &module.attrs), false)?;
                    edits.push((semi.span.byte_range(), format!(" {{\n{text}}}")));
                }
                (Some((braces, items)), _) if !is_for_tests(graph, module) => {
                    self.item_edits(
                        graph,
                        &place.inline_module(&module.ident, &module.attrs),
                        items,
                        edits,
                    )?;
                    let end = braces.span.close().byte_range().start;
                    edits.extend(
                        self.needs_imports(items)
                            .then(|| (end..end, format!("{}\n", import_line()))),
                    );
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn token_edits(&self, graph: &Graph, place: &Place, code: TokenStream) -> Result<Edits> {
        let (mut edits, mut failure) = (Edits::new(), None);
        let span = |tokens: &[TokenTree]| {
            let range = |token: Option<&TokenTree>| {
                token.map_or(Span::call_site(), TokenTree::span).byte_range()
            };
            range(tokens.first()).start..range(tokens.last()).end
        };
        tokens::replace(code, &mut |before, rest| {
            let is_inlined = |name: &TokenTree| {
                self.crates.get(&name.to_string()).is_some_and(|&id| !graph.crates[id].provided)
            };
            if starts_with_colons(rest)
                && is_path_start(before)
                && rest.get(2).is_some_and(is_inlined)
            {
                edits.push((span(&rest[..2]), format!("crate::{IMPORTS_MODULE}::")));
            }
            let condition = attribute(rest).map(|(_, contents)| contents);
            let condition = condition.filter(|c| c.to_string().starts_with("cfg"));
            let condition = condition
                .or(macro_call(rest).filter(|call| call.0 == "cfg").map(|call| call.1.stream()));
            tokens::walk(condition.unwrap_or_default(), &mut |_, rest| {
                if let [key, _, TokenTree::Literal(name), ..] = rest
                    && is_word(Some(key), "feature")
                {
                    let is_on = graph.task().features.contains(name.to_string().trim_matches('"'));
                    edits
                        .push((span(&rest[..3]), if is_on { "all()" } else { "any()" }.to_owned()));
                }
            });

            let value = files::embedded(graph.task(), &place.file, rest)
                .map_err(|e| failure = Some(e))
                .ok()??;
            let is_items =
                syn::parse2::<syn::File>(value.clone()).is_ok() && is_punct(rest.get(3), ';');
            let mut range = span(&rest[..3 + usize::from(is_items)]);
            if let [.., library, _, _] = before
                && tokens::ends_with_colons(before)
            {
                range.start = library.span().byte_range().start;
            }
            edits.push((range, value.to_string()));
            Some((3, TokenStream::new()))
        });
        failure.map_or(Ok(edits), Err)
    }

    fn needs_imports(&self, items: &[Item]) -> bool {
        let code = items.iter().filter(|item| !matches!(item, Item::Mod(_)));
        let mentions = Mentions::of(code.map(ToTokens::to_token_stream).collect());
        let mut names = self
            .crates
            .keys()
            .map(String::as_str)
            .chain(PRELUDE_2021.iter().flat_map(|entry| &entry[1..]).copied());
        !self.macro_sources.is_empty() || names.any(|name| mentions.has(name))
    }
}

fn import_line() -> String {
    format!("#[allow(unused_imports)] use crate::{IMPORTS_MODULE}::*;")
}

fn is_for_tests(graph: &Graph, module: &syn::ItemMod) -> bool {
    let cfg = Cfg { krate: graph.task(), target: &Target::Any };
    let conditions = module.attrs.iter().filter_map(|attr| attr.meta.require_list().ok());
    conditions.filter(|list| list.path.is_ident("cfg")).any(|list| {
        // A judge may set other names, such as `debug_assertions`.
        let names = Mentions::of(list.tokens.clone()).items;
        let is_settled = names
            .iter()
            .all(|name| ["test", "feature", "all", "any", "not"].contains(&name.as_str()));
        is_settled && matches!(cfg.decide(list.tokens.clone()), Condition::Known(false))
    })
}
