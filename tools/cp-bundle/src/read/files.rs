//! Finds and reads source files by rustc's rules.

use crate::model::graph::Crate;
use crate::syntax::tokens::{is_word, list, macro_call, split_at_commas};
use anyhow::{Context, Result, bail};
use cp_workspace::text::decoded;
use proc_macro2::{Literal, TokenStream, TokenTree};
use quote::quote;
use std::fs;
use std::path::{Path, PathBuf};
use syn::ext::IdentExt;
use syn::parse::Parser;
use syn::{Attribute, Expr, ExprLit, Ident, Lit, LitStr};

/// Where some code stands: its file, and the folder of its child modules.
#[derive(Clone)]
pub struct Place {
    pub file: PathBuf,
    children_dir: PathBuf,
    is_inline: bool,
}

impl Place {
    /// For a crate root, a `mod.rs`, or a file named by `#[path]`.
    pub fn owning_its_folder(file: PathBuf) -> Self {
        Self { children_dir: file.with_file_name(""), file, is_inline: false }
    }

    /// Inside `mod name { ... }`.
    pub fn inline_module(&self, name: &Ident, attrs: &[Attribute]) -> Self {
        let by_name = || self.children_dir.join(name.unraw().to_string());
        let children_dir = self.path_attribute(attrs).unwrap_or_else(by_name);
        Self { file: self.file.clone(), children_dir, is_inline: true }
    }

    /// The files that `mod name;` may stand for, each with the `#[cfg]`s under which it does.
    pub fn file_modules(&self, name: &Ident, attrs: &[Attribute]) -> Vec<(TokenStream, Self)> {
        let (mut choices, mut earlier) = (Vec::new(), quote!());
        for attr in attrs.iter().filter(|attr| attr.path().is_ident("cfg_attr")) {
            let parts = split_at_commas(
                attr.meta.require_list().map(|list| list.tokens.clone()).unwrap_or_default(),
            );
            let Some((condition, given)) = parts.split_first() else { continue };
            let given = Attribute::parse_outer.parse2(quote!(#(#[#given])*)).unwrap_or_default();
            if let Some(path) = self.path_attribute(&given) {
                choices.push((quote!(#earlier #[cfg(#condition)]), Self::owning_its_folder(path)));
                earlier.extend(quote!(#[cfg(not(#condition))]));
            }
        }
        choices.push((earlier, self.file_module(name, attrs)));
        // A file for another system may well be missing.
        if choices.iter().any(|(_, place)| place.file.exists()) {
            choices.retain(|(_, place)| place.file.exists());
        }
        choices
    }

    fn file_module(&self, name: &Ident, attrs: &[Attribute]) -> Self {
        let children_dir = self.children_dir.join(name.unraw().to_string());
        let file = children_dir.with_extension("rs");
        match self.path_attribute(attrs) {
            Some(path) => Self::owning_its_folder(path),
            None if children_dir.join("mod.rs").is_file() => {
                Self::owning_its_folder(children_dir.join("mod.rs"))
            }
            None => Self { file, children_dir, is_inline: false },
        }
    }

    fn path_attribute(&self, attrs: &[Attribute]) -> Option<PathBuf> {
        let attribute = attrs.iter().find(|attr| attr.path().is_ident("path"))?;
        let Expr::Lit(ExprLit { lit: Lit::Str(path), .. }) =
            &attribute.meta.require_name_value().ok()?.value
        else {
            return None;
        };
        let base =
            if self.is_inline { self.children_dir.clone() } else { self.file.with_file_name("") };
        Some(base.join(path.value()))
    }
}

/// The text as rustc sees it, with no byte-order mark, shebang or CRLF. It ends with a newline.
pub fn read_source(path: &Path) -> Result<String> {
    let saved = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    let text = String::from_utf8(decoded(saved))
        .with_context(|| format!("{} is not UTF-8; save it as UTF-8", path.display()))?;
    let mut text = text.replace("\r\n", "\n");
    if text.starts_with("#!/") {
        text.insert_str(0, "//");
    }
    if !text.ends_with('\n') {
        text.push('\n');
    }
    Ok(text)
}

pub fn parse(text: &str, path: &Path) -> Result<syn::File> {
    syn::parse_str(text).map_err(|error| {
        anyhow::anyhow!("{}:{}: {error}", path.display(), error.span().start().line)
    })
}

pub enum Embedded {
    Value(Literal),
    /// A file of code, which may embed others in turn.
    Code(Place),
}

/// The value of the `include_str!`, `include_bytes!`, `include!` or Cargo's `env!` that `tokens`
/// start with. A judge has neither the files nor the variables.
pub fn embedded(krate: &Crate, file: &Path, tokens: &[TokenTree]) -> Result<Option<Embedded>> {
    let Some((name, arguments)) = macro_call(tokens) else { return Ok(None) };
    let path = || match constant_string(krate, arguments.stream()) {
        Some(path) => Ok(file.with_file_name("").join(path)),
        None if arguments.to_string().contains("OUT_DIR") => {
            bail!("{} includes its build script's output, which cannot be inlined", krate.package)
        }
        None => bail!("cannot tell which file {name}!{arguments} in {} names", file.display()),
    };
    let read =
        |path: PathBuf| fs::read(&path).with_context(|| format!("cannot read {}", path.display()));
    let literal = match name.to_string().as_str() {
        "include_str" => Literal::string(&String::from_utf8(read(path()?)?)?),
        "include_bytes" => Literal::byte_string(&read(path()?)?),
        "include" => return Ok(Some(Embedded::Code(Place::owning_its_folder(path()?)))),
        "env" => match constant_string(krate, tokens[..3].iter().cloned().collect()) {
            Some(value) if !arguments.to_string().contains("_DIR") => Literal::string(&value),
            _ => return Ok(None),
        },
        _ => return Ok(None),
    };
    Ok(Some(Embedded::Value(literal)))
}

fn constant_string(krate: &Crate, tokens: TokenStream) -> Option<String> {
    let tokens = split_at_commas(tokens).into_iter().next()?;
    if let Ok(literal) = syn::parse2::<LitStr>(tokens.clone()) {
        return Some(literal.value());
    }
    let tokens = list(tokens);
    let arguments = macro_call(&tokens)?.1.stream();
    if is_word(tokens.first(), "concat") {
        return split_at_commas(arguments).into_iter().map(|p| constant_string(krate, p)).collect();
    }
    match constant_string(krate, arguments).filter(|_| is_word(tokens.first(), "env"))?.as_str() {
        "CARGO_MANIFEST_DIR" => Some(krate.manifest_dir.to_str()?.to_owned()),
        "CARGO_PKG_NAME" => Some(krate.package.clone()),
        "CARGO_PKG_VERSION" => Some(krate.version.to_string()),
        _ => None,
    }
}
