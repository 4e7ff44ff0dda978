//! PCL's functions: native JavaScript where that means the same, and else a helper.

use pcl::lowered::{Expr, ExprId, ExprKind, VariableId};
use pcl::program::Builtin;
use pcl::types::TyKind;

use super::{Place, Writer};
use crate::code::Code;
use crate::helpers::Helper;

/// The first release of the SDK that can ask whether a resource exists, as far as we have checked.
const SDK_WITH_EXISTS: &str = "^3.280.0";

impl<'a> Writer<'a> {
    pub(super) fn builtin(
        &mut self,
        expr: &Expr,
        builtin: Builtin,
        ids: &[ExprId],
        spread: bool,
    ) -> Code<'a> {
        if matches!(builtin, Builtin::Try | Builtin::Can) {
            return self.guarding(expr, builtin, ids);
        }
        let js = self.js;
        let mut args: Vec<_> = ids.iter().map(|&arg| self.operand(arg)).collect();
        if spread && let Some(last) = args.pop() {
            args.push(js.spread(last));
        }
        let arg = |at: usize| args.get(at).cloned().unwrap_or_else(|| js.name("undefined"));
        let first_ty = ids.first().map_or(expr.ty, |&first| self.ty(first));
        let required = self.types.required(first_ty);
        let collection = if required == first_ty { arg(0) } else { arg(0).asserted() };
        match builtin {
            Builtin::Element => self.helper_over(Helper::Element, required, [collection, arg(1)]),
            Builtin::Length if self.is_list(required) => collection.member("length"),
            Builtin::Length => self.helper(Helper::Length, [collection]),
            Builtin::Lookup => self.helper(Helper::Lookup, [collection, arg(1), arg(2)]),
            Builtin::Entries => self.entries(collection, required),
            Builtin::SingleOrNone => self.helper_over(Helper::SingleOrNone, required, [collection]),
            Builtin::Range => self.helper(Helper::Range, args),
            Builtin::Min => js.name("Math.min").call(args),
            Builtin::Max => js.name("Math.max").call(args),
            Builtin::Join => {
                let is_untyped = matches!(self.program[ids[1]].kind, ExprKind::Convert(list) if self.ty(list).is_unchecked());
                if is_untyped { arg(1).cast("string[]") } else { arg(1) }.method("join", [arg(0)])
            }
            Builtin::Split if matches!(&self.program[ids[0]].kind, ExprKind::String(text) if !text.is_empty()) => {
                arg(1).method("split", [arg(0)])
            }
            Builtin::Split => self.helper(Helper::Split, args),
            Builtin::ToBase64 => {
                js.name("Buffer.from").call(args).method("toString", [js.string("base64")])
            }
            Builtin::FromBase64 if self.place.is_guarded => self.helper(Helper::FromBase64, args),
            Builtin::FromBase64 => {
                js.name("Buffer.from").call([arg(0), js.string("base64")]).method("toString", [])
            }
            Builtin::Sha1 => self.digest("sha1", arg(0), "hex"),
            Builtin::ToJson => self.helper(Helper::ToJson, args),
            Builtin::Secret => self.call_pulumi("secret", args),
            Builtin::Unsecret => self.call_pulumi("unsecret", args),
            Builtin::ReadFile => {
                self.node_module("fs").method("readFileSync", [arg(0), js.string("utf8")])
            }
            Builtin::ReadDir => {
                self.node_module("fs").method("readdirSync", args).method("sort", [])
            }
            Builtin::FileBase64 => {
                self.node_module("fs").method("readFileSync", [arg(0), js.string("base64")])
            }
            Builtin::FileBase64Sha256 => {
                let bytes = self.node_module("fs").method("readFileSync", args);
                self.digest("sha256", bytes, "base64")
            }
            Builtin::MimeType => {
                let otherwise = self.mime().member("getType");
                self.helper(Helper::MimeType, [arg(0), otherwise])
            }
            Builtin::FileAsset => js.construct(self.pulumi("asset.FileAsset"), args),
            Builtin::StringAsset => js.construct(self.pulumi("asset.StringAsset"), args),
            Builtin::RemoteAsset => js.construct(self.pulumi("asset.RemoteAsset"), args),
            Builtin::FileArchive => js.construct(self.pulumi("asset.FileArchive"), args),
            Builtin::RemoteArchive => js.construct(self.pulumi("asset.RemoteArchive"), args),
            Builtin::AssetArchive => js.construct(self.pulumi("asset.AssetArchive"), args),
            Builtin::Stack => self.call_pulumi("getStack", []),
            Builtin::Project => self.call_pulumi("getProject", []),
            Builtin::Organization => self.call_pulumi("getOrganization", []),
            Builtin::Cwd => js.name("process.cwd").call([]),
            Builtin::RootDirectory => self.call_pulumi("getRootDirectory", []),
            Builtin::GetOutput => collection.method("getOutput", [arg(1)]),
            Builtin::PulumiResourceName => self.call_pulumi("resourceName", [collection]),
            Builtin::PulumiResourceType => self.call_pulumi("resourceType", [collection]),
            Builtin::ResourceExists => {
                self.needs.packages.insert("@pulumi/pulumi".into(), SDK_WITH_EXISTS.into());
                self.call_pulumi("runtime.existsResource", args)
            }
            Builtin::NotImplemented => self.helper(Helper::NotImplemented, args),
            // These have forms of their own, so a plain call of one is malformed.
            Builtin::Try | Builtin::Can | Builtin::Recover | Builtin::Invoke | Builtin::Call => {
                self.helper(Helper::NotImplemented, [js.string(builtin.name())])
            }
        }
    }

    fn digest(&mut self, algorithm: &str, data: Code<'a>, encoding: &str) -> Code<'a> {
        let hash = self.node_module("crypto").method("createHash", [self.js.string(algorithm)]);
        hash.method("update", [data]).method("digest", [self.js.string(encoding)])
    }

    fn mime(&mut self) -> Code<'a> {
        self.needs.packages.extend(
            [("mime", "^3.0.0"), ("@types/mime", "^3.0.0")]
                .map(|(name, requirement)| (name.into(), requirement.into())),
        );
        self.js.name(self.file.imports.module("mime", "mime", &mut self.file.names))
    }

    /// `try` and `can`. One that is an output also has to catch what fails later.
    fn guarding(&mut self, expr: &Expr, builtin: Builtin, ids: &[ExprId]) -> Code<'a> {
        let (js, is_output) = (self.js, matches!(self.types.kind(expr.ty), TyKind::Output(_)));
        let thunk = |value| js.arrow(&[], value);
        let mut values: Vec<_> = ids.iter().map(|&id| self.guarded(id)).collect();
        let Some(last) = values.pop() else { return js.name("undefined") };
        match (builtin, is_output) {
            (Builtin::Can, false) => self.helper(Helper::Can, [thunk(last)]),
            (Builtin::Can, true) => {
                let output = if self.is_eventual(self.ty(ids[0])) {
                    last
                } else {
                    self.call_pulumi("output", [last])
                };
                let succeeded = output.method("apply", [thunk(js.name("true"))]);
                self.helper(Helper::Recover, [thunk(succeeded), thunk(js.name("false"))])
            }
            (_, false) => self.helper(Helper::Attempt, values.into_iter().chain([last]).map(thunk)),
            (_, true) if values.is_empty() => self.call_pulumi("output", [last]),
            (_, true) => values.into_iter().rfold(last, |fallback, value| {
                self.helper(Helper::Recover, [thunk(value), thunk(fallback)])
            }),
        }
    }

    pub(super) fn recover(
        &mut self,
        value: ExprId,
        error: VariableId,
        fallback: ExprId,
    ) -> Code<'a> {
        let value = self.js.arrow(&[], self.guarded(value));
        let error: Vec<_> =
            self.program[error].is_used.then(|| self.plainly(error)).into_iter().collect();
        let fallback =
            self.scoped(&error, |this, names| this.js.arrow(names, this.operand(fallback)));
        self.helper(Helper::Recover, [value, fallback])
    }

    fn guarded(&mut self, id: ExprId) -> Code<'a> {
        self.within(Place { is_guarded: true, is_sent: false }, |this| this.value(id))
    }
}
