//! Decodes the schema members of a large program on another core, ahead of the binder.
//!
//! Packages keep what is decoded, so this changes when the work is done and never its result.
//! It starts no thread: it takes one from the caller's rayon pool, if the caller is in one.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use pcl_schema::{Loader, Member, Package, Properties, Token, TypeKind};
use pcl_syntax::{ExprId, ExprKind, Item, ObjectKey};
use rustc_hash::FxHashMap;

use crate::declare::{Declaration, Declarations, Keyword};
use crate::file::File;
use crate::packages::Packages;
use crate::{Builtin, Checked};

/// With fewer nodes, the binder is done before another core has begun.
const LARGE_PROGRAM: usize = 500;

/// Levels of nested literals that are followed, which bounds the recursion.
const DEPTH: usize = 12;

/// Runs `bind`, and prefetches meanwhile. `described` has the program's `package` blocks.
pub(crate) fn during<T>(
    checked: &Checked,
    declarations: &Declarations,
    described: Packages,
    bind: impl FnOnce() -> T,
) -> T {
    if declarations.nodes.len() < LARGE_PROGRAM || rayon_core::current_thread_index().is_none() {
        return bind();
    }
    let is_bound = AtomicBool::new(false);
    let mut prefetcher = Prefetcher { checked, packages: described, uses: FxHashMap::default() };
    rayon_core::in_place_scope(|scope| {
        scope.spawn(|_| {
            // Side by side, each would keep waiting for the member that the other is decoding.
            let ahead = &declarations.nodes[LARGE_PROGRAM / 4..];
            for node in ahead.iter().take_while(|_| !is_bound.load(Ordering::Relaxed)) {
                prefetcher.node(node);
            }
        });
        let bound = bind();
        is_bound.store(true, Ordering::Relaxed);
        bound
    })
}

struct Prefetcher<'a> {
    checked: &'a Checked,
    packages: Packages,
    /// How often each token has been met.
    uses: FxHashMap<&'a str, u8>,
}

impl<'a> Prefetcher<'a> {
    fn node(&mut self, node: &'a Declaration) -> Option<()> {
        let file = File::open(self.checked, node.span.file);
        match (node.keyword, node.item) {
            (Some(Keyword::Resource), Item::Block(block)) => {
                let (walk, token) = self.walk(file, &node.argument.as_ref()?.text)?;
                let resource = walk.package.resource(token).ok()??;
                for item in file.items(block.body) {
                    let Item::Attribute(input) = item else { continue };
                    walk.property(&resource.inputs, &file.text[input.name], input.value, DEPTH);
                }
                None
            }
            (None, Item::Attribute(local)) => {
                let ExprKind::Call(call) = file.tree[local.value].kind else { return None };
                let (&[token, arguments, ..], Builtin::Invoke) =
                    (&file.tree[call.args], Builtin::from_name(&file.text[call.name])?)
                else {
                    return None;
                };
                let ExprKind::String(token) = file.tree[token].kind else { return None };
                let (walk, token) = self.walk(file, &file.text[token.range])?;
                walk.object(&walk.package.function(token).ok()??.inputs, arguments, DEPTH)
            }
            _ => None,
        }
    }

    /// The package of a token, unless the token has been met so often that nothing new is likely.
    fn walk(&mut self, file: File<'a>, written: &'a str) -> Option<(Walk<'a>, Token<'a>)> {
        let uses = self.uses.entry(written).or_default();
        *uses = uses.checked_add(1).filter(|&uses| uses <= 8)?;
        let (token, loader) = (Token::parse(written).ok()?, &**self.checked.types().loader());
        let (_, package) = self.packages.load(token.package_name(), loader).ok()?;
        Some((Walk { file, package, loader }, token))
    }
}

/// Follows a literal and its declared type together.
struct Walk<'a> {
    file: File<'a>,
    package: Arc<Package>,
    loader: &'a dyn Loader,
}

impl Walk<'_> {
    fn property(
        &self,
        declared: &Properties,
        name: &str,
        value: ExprId,
        depth: usize,
    ) -> Option<()> {
        self.value(&declared.get(name)?.ty.kind, value, depth.checked_sub(1)?)
    }

    fn value(&self, declared: &TypeKind, value: ExprId, depth: usize) -> Option<()> {
        let tree = self.file.tree;
        match (declared, tree[value].kind) {
            (TypeKind::Array(element), ExprKind::Tuple(values)) => {
                self.value(&element.kind, *tree[values].first()?, depth)
            }
            (TypeKind::Reference(reference), _) if reference.package.is_none() => {
                let (_, member) = reference.resolve(&self.package, self.loader).ok()??;
                let Member::Object(object) = member else { return None };
                self.object(&object.properties, value, depth)
            }
            _ => None,
        }
    }

    fn object(&self, declared: &Properties, value: ExprId, depth: usize) -> Option<()> {
        let ExprKind::Object(object) = self.file.tree[value].kind else { return None };
        for item in &self.file.tree[object.items] {
            let ObjectKey::Word(name) = item.key else { continue };
            self.property(declared, &self.file.text[name], item.value, depth);
        }
        None
    }
}
