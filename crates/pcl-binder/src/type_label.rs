//! The types that `config` and `output` blocks write in a label.

use pcl_diagnostics::{Code, Diagnostic, Span, TextRange};
use pcl_syntax::{Call, ExprId, ExprKind, Object, ObjectKey, SyntaxTree};
use pcl_types::{Field, Ty, TyKind, Types, with_stack};

use crate::Name;
use crate::binder::Binder;
use crate::wording::Quoted;

/// The names in a type label that take other types in parentheses.
pub const TYPE_CONSTRUCTORS: [&str; 6] = ["list", "set", "map", "optional", "object", "tuple"];

/// The names in a type label that stand alone, with their types.
pub const SCALAR_LABELS: [(&str, Ty); 5] = [
    ("string", Ty::STRING),
    ("number", Ty::NUMBER),
    ("int", Ty::INT),
    ("bool", Ty::BOOL),
    ("any", Ty::DYNAMIC),
];

const FORMS: &str = "a type is `string`, `number`, `int`, `bool`, `any`, `list(T)`, `set(T)`, `map(T)`, \
    `tuple([T, ..])`, `object({name = T, ..})` or `optional(T)`";

type Parsed = Result<Ty, Box<Diagnostic>>;

impl Binder<'_> {
    /// The type that `label` describes; with no label, `dynamic`.
    pub(crate) fn type_label(&mut self, label: Option<&Name>) -> Ty {
        let Some(label) = label else { return Ty::DYNAMIC };
        if let Some(scalar) = scalar(&label.text) {
            return scalar;
        }
        let parse = pcl_syntax::parse_expression(label.span.file, &label.text);
        let is_verbatim = self.text(label.span) == label.text;
        let reader = Reader { types: self.types, label, is_verbatim, tree: &parse.tree };
        let parsed = match parse.diagnostics.first() {
            Some(problem) => Err(reader
                .not_a_type(TextRange::new(0, label.text.len() as u32))
                .note(&problem.message)
                .into()),
            None => reader.read(parse.expr),
        };
        parsed.unwrap_or_else(|problem| self.reporter.report(*problem))
    }
}

/// Makes optional each property of an object that is the whole type, or a list's or map's element.
pub(crate) fn with_optional_properties(types: &Types, ty: Ty) -> Ty {
    let loosen = |ty| match types.kind(ty) {
        TyKind::Object(fields) => types.object(
            fields.iter().map(|field| Field::new(field.name.clone(), types.optional(field.ty))),
        ),
        _ => ty,
    };
    match *types.kind(ty) {
        TyKind::List(element) => types.list(loosen(element)),
        TyKind::Map(element) => types.map(loosen(element)),
        _ => loosen(ty),
    }
}

fn scalar(name: &str) -> Option<Ty> {
    SCALAR_LABELS.iter().find(|(known, _)| *known == name).map(|&(_, ty)| ty)
}

struct Reader<'a> {
    types: &'a Types,
    label: &'a Name,
    /// Whether the label has no escapes, so that offsets in it are offsets in the file.
    is_verbatim: bool,
    tree: &'a SyntaxTree,
}

impl Reader<'_> {
    fn read(&self, id: ExprId) -> Parsed {
        let expr = self.tree[id];
        with_stack(|| match expr.kind {
            ExprKind::Name => {
                scalar(self.text(expr.range)).ok_or_else(|| self.unknown_name(expr.range).into())
            }
            ExprKind::Paren(inner) => self.read(inner),
            ExprKind::Call(call) => self.constructor(call, expr.range),
            ExprKind::Object(object) => self.object(object),
            ExprKind::Tuple(elements) => {
                let elements = self.tree[elements].iter().map(|&element| self.read(element));
                Ok(self.types.tuple(elements.collect::<Result<Vec<_>, _>>()?))
            }
            _ => Err(self.not_a_type(expr.range).into()),
        })
    }

    fn constructor(&self, call: Call, range: TextRange) -> Parsed {
        let name = self.text(call.name);
        let argument = match self.tree[call.args] {
            [argument] => self.read(argument)?,
            [_, _] if name == "optional" => {
                return Err(self
                    .not_a_type(range)
                    .help("`optional` takes no default; use the config's `default`")
                    .into());
            }
            _ => return Err(self.not_a_type(range).into()),
        };
        match (name, self.types.kind(argument)) {
            ("list", _) => Ok(self.types.list(argument)),
            ("set", _) => Ok(self.types.set(argument)),
            ("map", _) => Ok(self.types.map(argument)),
            ("optional", _) => Ok(self.types.optional(argument)),
            ("object", TyKind::Object(_)) | ("tuple", TyKind::Tuple(_)) => Ok(argument),
            _ => {
                let meant = pcl_diagnostics::suggest::closest(name, TYPE_CONSTRUCTORS);
                Err(self
                    .not_a_type(range)
                    .suggest(self.span(call.name), meant.filter(|_| self.is_verbatim))
                    .into())
            }
        }
    }

    fn object(&self, object: Object) -> Parsed {
        let fields = self.tree[object.items].iter().map(|item| {
            let name = match item.key {
                ObjectKey::Word(word) => self.text(word).into(),
                ObjectKey::Expr(key) => match self.tree[key].kind {
                    ExprKind::String(text) => text.decode(&self.label.text),
                    _ => return Err(self.not_a_type(self.tree[key].range).into()),
                },
            };
            self.read(item.value).map(|ty| Field::new(name, ty))
        });
        Ok(self.types.object(fields.collect::<Result<Vec<_>, _>>()?))
    }

    fn unknown_name(&self, range: TextRange) -> Diagnostic {
        let diagnostic = self.not_a_type(range);
        let meant = match self.text(range) {
            name @ ("list" | "set" | "map") => {
                return diagnostic.help(format!("give the element's type, as in `{name}(string)`"));
            }
            "integer" => "int",
            "boolean" => "bool",
            "float" | "double" => "number",
            "dynamic" => "any",
            "str" => "string",
            name => {
                let meant =
                    pcl_diagnostics::suggest::closest(name, SCALAR_LABELS.map(|(name, _)| name));
                return diagnostic.suggest(self.span(range), meant.filter(|_| self.is_verbatim));
            }
        };
        diagnostic.help(format!("did you mean `{meant}`?"))
    }

    fn not_a_type(&self, range: TextRange) -> Diagnostic {
        Diagnostic::new(Code::InvalidType, format!("{} is not a type", Quoted(self.text(range))))
            .primary(self.span(range), "")
            .help(FORMS)
    }

    fn text(&self, range: TextRange) -> &str {
        &self.label.text.as_str()[range]
    }

    fn span(&self, range: TextRange) -> Span {
        let Span { file, range: whole } = self.label.span;
        let inner = TextRange::new(whole.start + range.start, whole.start + range.end);
        (if self.is_verbatim { inner } else { whole }).in_file(file)
    }
}
