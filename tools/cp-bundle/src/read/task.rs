//! The task's own code as one text, with its comments and layout.
//!
//! It is edited only where a single file forces that: modules and included files move in, features
//! are settled, and each module that names a crate imports it.

use super::fastout;
use super::files::{self, Embedded, Place};
use crate::model::cfg::{BUNDLE_CONDITION, Cfg, Condition, Target};
use crate::model::graph::{CrateId, Graph};
use crate::model::mentions::Mentions;
use crate::model::{IMPORTS_MODULE, PRELUDE_2021, TaskSource};
use crate::syntax::conditions::{Condition as Written, Site};
use crate::syntax::edits::{self, Edits, edited};
use crate::syntax::tokens::{
    self, attribute, has, is_path_start, is_punct, is_word, lex, starts_with_colons,
};
use anyhow::{Result, bail};
use proc_macro2::{Delimiter, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use std::ops::Range;
use syn::Item;
use syn::spanned::Spanned;

/// Returns the graph without the dependencies that the code never names, and the code.
pub fn task(mut graph: Graph) -> Result<(Graph, TaskSource)> {
    let mut source = TaskSource::read(&graph, false)?;
    source.crates.retain(|name, _| source.mentions.has(name));
    let is_used = |id: &CrateId| {
        source.crates.values().any(|used| used == id) || source.macro_sources.contains(id)
    };
    if let Some(task) = graph.crates.last_mut() {
        task.dependencies.retain(|_, id| is_used(id));
    }
    let mut used = graph.task().dependencies.values().map(|&id| &graph.crates[id]);
    if let Some(krate) = used
        .find(|krate| krate.is_proc_macro && !krate.provided && krate.package != fastout::PACKAGE)
    {
        bail!("{} is a proc macro, which cannot be inlined", krate.package);
    }

    let is_plain_import = |(name, &id): (&String, &CrateId)| {
        graph.crates[id].provided && *name == graph.crates[id].lib_name
    };
    if graph.task().dependencies.iter().all(is_plain_import) {
        source = TaskSource::read(&graph, true)?;
    }
    graph.avoid_names(&source.mentions.all().collect::<Vec<_>>());
    // `use itertools as _;` needs that crate's module, even though it uses nothing in it.
    source.mentions.items.extend(source.crates.values().map(|&id| graph.module(id)));
    Ok((graph, source))
}

impl TaskSource {
    fn read(graph: &Graph, stands_alone: bool) -> Result<Self> {
        let task = graph.task();
        let mut source =
            Self { crates: task.dependencies.clone(), stands_alone, ..Self::default() };
        source.text =
            source.file(graph, &Place::owning_its_folder(task.root_file.clone()), true)?;
        source.note_names(lex(&source.text)?);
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
            // `use kit::{self}` binds `kit`, though a path goes on from it.
            let has_self = matches!(rest.get(3), Some(TokenTree::Group(group)) if Mentions::of(group.stream()).has("self"));
            if matches!(rest[0], TokenTree::Ident(_))
                && (!starts_with_colons(&rest[1..]) || has_self)
            {
                self.bound.insert(rest[0].to_string());
            }
            if is_word(rest.first(), "use") {
                self.imports.extend(Mentions::of(item()).items);
            } else if let Some((_, contents)) = attribute(rest)
                && Written::at(&[], &tokens::list(contents))
                    .is_some_and(|found| found.site == Site::Cfg && found.is_open())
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
        edits.extend(self.import_before(&file.items).filter(|_| !is_root));
        Ok(edited(text, edits))
    }

    fn item_edits(
        &mut self,
        graph: &Graph,
        place: &Place,
        items: &[Item],
        edits: &mut Edits,
    ) -> Result<()> {
        // `extern crate a as b;` lets every module say `b::`, so these are noted before the
        // modules.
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
                    let choices = place.file_modules(&module.ident, &module.attrs);
                    let (vis, name, mut text) = (&module.vis, &module.ident, String::new());
                    for (conditions, place) in &choices {
                        let body = indented(self.file(graph, place, false)?)?;
                        let attrs = module.attrs.iter().filter(|attr| !attr.path().is_ident("doc"));
                        let head = quote!(#conditions #(#attrs)* #vis mod #name).to_string();
                        let head = edited(
                            head.clone(),
                            self.token_edits(graph, place, syn::parse_str(&head)?)?,
                        );
                        text += &if choices.len() == 1 {
                            format!(" {{\n{body}}}")
                        } else {
                            format!("{head} {{\n{body}}}\n")
                        };
                    }
                    // With several files to choose from, the whole item is written once for each.
                    let range =
                        if choices.len() == 1 { semi.span } else { module.span() }.byte_range();
                    edits.retain(|(other, _)| !range.contains(&other.start));
                    edits.push((range, text));
                }
                (Some((_, items)), _) if !is_for_tests(graph, module) => {
                    self.item_edits(
                        graph,
                        &place.inline_module(&module.ident, &module.attrs),
                        items,
                        edits,
                    )?;
                    edits.extend(self.import_before(items));
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn token_edits(&mut self, graph: &Graph, place: &Place, code: TokenStream) -> Result<Edits> {
        let writes_fastout_out =
            graph.inlined().iter().any(|&id| graph.crates[id].package == fastout::PACKAGE);
        let mut edits =
            if writes_fastout_out { fastout::edits(code.clone()) } else { Edits::new() };
        let mut failure = None;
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
            let in_attribute =
                attribute(rest).and_then(|(_, contents)| Written::at(&[], &tokens::list(contents)));
            let in_macro = Written::at(before, rest).filter(|found| found.site == Site::Macro);
            let arguments = in_attribute.or(in_macro).map(|found| found.arguments);
            // A judge passes no `--cfg feature="..."`, so each feature becomes true or false here.
            tokens::walk(arguments.unwrap_or_default(), &mut |_, rest| {
                if let [key, _, TokenTree::Literal(name), ..] = rest
                    && is_word(Some(key), "feature")
                {
                    let is_on = graph.task().features.contains(name.to_string().trim_matches('"'));
                    edits
                        .push((span(&rest[..3]), if is_on { "all()" } else { "any()" }.to_owned()));
                } else if is_word(rest.first(), BUNDLE_CONDITION) {
                    edits.push((span(&rest[..1]), "all()".to_owned()));
                }
            });

            let embedded = files::embedded(graph.task(), &place.file, rest).transpose()?;
            let text = embedded.and_then(|embedded| self.text_of(graph, embedded));
            let (value, is_items) = text.map_err(|error| failure = Some(error)).ok()?;
            let is_items = is_items && is_punct(rest.get(3), ';');
            let mut range = span(&rest[..3 + usize::from(is_items)]);
            if let [.., library, _, _] = before
                && tokens::ends_with_colons(before)
            {
                range.start = library.span().byte_range().start;
            }
            edits.push((range, value));
            Some((3, TokenStream::new()))
        });
        failure.map_or(Ok(edits), Err)
    }

    /// What replaces a macro that embeds something, and whether that is items.
    fn text_of(&mut self, graph: &Graph, embedded: Embedded) -> Result<(String, bool)> {
        let place = match embedded {
            Embedded::Value(literal) => return Ok((literal.to_string(), false)),
            Embedded::Code(place) => place,
        };
        let text = files::read_source(&place.file)?;
        if syn::parse_str::<syn::File>(&text).is_ok() {
            return Ok((self.file(graph, &place, true)?, true));
        }
        let edits = self.token_edits(graph, &place, syn::parse_str(&text)?)?;
        Ok((format!("({})", edited(text, edits)), false))
    }

    /// The line that gives a module with these `items` the crates' names, if it needs them.
    fn import_before(&self, items: &[Item]) -> Option<(Range<usize>, String)> {
        let first = items.first().filter(|_| !self.stands_alone)?.span();
        let code = items.iter().filter(|item| !matches!(item, Item::Mod(_)));
        let mentions = Mentions::of(code.map(ToTokens::to_token_stream).collect());
        let names = self
            .crates
            .keys()
            .map(String::as_str)
            .chain(PRELUDE_2021.iter().flat_map(|entry| &entry[1..]).copied());
        let is_needed = !self.macro_sources.is_empty()
            || names.chain(["include"]).any(|name| mentions.has(name));
        let (at, next_line) =
            (first.byte_range().start, format!("\n{:1$}", "", first.start().column));
        let import = format!(
            "#[allow(unused_imports)]{next_line}use crate::{IMPORTS_MODULE}::*;{next_line}"
        );
        is_needed.then_some((at..at, import))
    }
}

/// Moves `code` four spaces in, unless that would change a string that spans lines.
fn indented(code: String) -> Result<String> {
    let mut spans_lines = false;
    tokens::walk(lex(&code)?, &mut |_, rest| {
        spans_lines |=
            matches!(&rest[0], TokenTree::Literal(text) if text.to_string().contains('\n'));
    });
    Ok(if spans_lines { code } else { edits::indented(&code) })
}

fn is_for_tests(graph: &Graph, module: &syn::ItemMod) -> bool {
    let cfg = Cfg { krate: graph.task(), target: &Target::Any };
    let conditions = module.attrs.iter().filter_map(|attr| attr.meta.require_list().ok());
    conditions.filter(|list| list.path.is_ident("cfg")).any(|list| {
        // A module under `cfg(debug_assertions)` must stay: a judge may build with those on.
        let names = Mentions::of(list.tokens.clone()).items;
        let is_settled = names
            .iter()
            .all(|name| ["test", "feature", "all", "any", "not"].contains(&name.as_str()));
        is_settled && matches!(cfg.decide(list.tokens.clone()), Condition::Known(false))
    })
}
