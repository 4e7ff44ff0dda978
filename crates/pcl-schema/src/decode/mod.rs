//! Turns the JSON of one member into a [`Member`].
//!
//! Decoding reads no other member, so references may form any cycle.

mod properties;
mod reference;
mod types;

use std::sync::Arc;

use smol_str::{SmolStr, format_smolstr};

use crate::index::{Index, Kind};
use crate::json::{Flaw, Json, Object, Result};
use crate::{
    EnumMember, EnumType, Function, FunctionResult, Member, MemberId, Method, ObjectType,
    PackageRequest, Resource, Token, TypeKind,
};

/// Decodes the member that the schema spells `token`.
pub(crate) fn member(
    index: &Index,
    id: MemberId,
    kind: Kind,
    token: &str,
    json: &Object<'_>,
) -> Result<Member> {
    let decoder = Decoder { index, id, token: token.into(), dependencies: Vec::new(), depth: 0 };
    Ok(match kind {
        Kind::Resource => Member::Resource(decoder.resource(json, false)?.into()),
        Kind::Provider => Member::Resource(decoder.resource(json, true)?.into()),
        Kind::Function => Member::Function(decoder.function(json)?.into()),
        Kind::Type => match json.text("type")?.as_deref() {
            Some("object") => Member::Object(decoder.object(json)?.into()),
            base => Member::Enum(decoder.enumeration(json, base.unwrap_or_default())?.into()),
        },
    })
}

struct Decoder<'a> {
    index: &'a Index,
    id: MemberId,
    token: SmolStr,
    /// The other packages met so far.
    dependencies: Vec<Arc<PackageRequest>>,
    /// How many types enclose the one being decoded.
    depth: usize,
}

impl Decoder<'_> {
    fn resource(mut self, json: &Object<'_>, is_provider: bool) -> Result<Resource> {
        let mut methods = json.entries("methods", |name, token| self.method(name, token))?;
        methods.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(Resource {
            id: self.id,
            canonical_token: if is_provider { self.token.clone() } else { self.canonical_token() },
            inputs: self.property_list(json, "inputProperties", "requiredInputs")?,
            outputs: self.properties(json)?,
            state_inputs: json.nested("stateInputs", |state| self.properties(state))?,
            methods: methods.into(),
            is_component: json.flag("isComponent")?,
            is_provider,
            deprecation: json.owned_text("deprecationMessage")?,
            token: self.token,
            dependencies: self.dependencies.into(),
        })
    }

    fn method(&self, name: &str, token: Json<'_>) -> Result<Method> {
        let token = token.text()?;
        self.require(Kind::Function, &token)?;
        Ok(Method { name: name.into(), token: token.into() })
    }

    fn function(mut self, json: &Object<'_>) -> Result<Function> {
        let inputs = json.nested("inputs", |inputs| self.properties(inputs))?;
        let order = properties::names(json, "multiArgumentInputs", &inputs)?;
        let (result, result_is_plain) =
            json.nested("outputs", |outputs| Ok((self.result(outputs)?, outputs.flag("plain")?)))?;
        Ok(Function {
            id: self.id,
            canonical_token: self.canonical_token(),
            inputs,
            multi_argument_inputs: order.into_iter().map(SmolStr::from).collect(),
            result,
            result_is_plain,
            deprecation: json.owned_text("deprecationMessage")?,
            token: self.token,
            dependencies: self.dependencies.into(),
        })
    }

    fn result(&mut self, outputs: &Object<'_>) -> Result<FunctionResult> {
        Ok(if outputs.0.is_empty() {
            FunctionResult::None
        } else if outputs.get("properties").is_some() {
            FunctionResult::Object(self.properties(outputs)?)
        } else {
            FunctionResult::Type(self.type_ref(outputs)?)
        })
    }

    fn object(mut self, json: &Object<'_>) -> Result<ObjectType> {
        let properties = self.properties(json)?;
        let dependencies = self.dependencies.into();
        Ok(ObjectType { id: self.id, token: self.token, properties, dependencies })
    }

    fn enumeration(self, json: &Object<'_>, base: &str) -> Result<EnumType> {
        let neither = || Flaw::new("a named type must be an `object`, or a scalar with an `enum`");
        let base = types::scalar(base).ok_or_else(neither)?;
        let members = json.elements("enum", |member| enum_member(&member.object()?, &base))?;
        if members.is_empty() {
            return Err(neither());
        }
        Ok(EnumType::new(self.id, self.token, base, members))
    }

    fn canonical_token(&self) -> SmolStr {
        let canonical = |token: Token<'_>| {
            let module = self.index.format.canonical(token.module);
            format_smolstr!("{}:{module}:{}", self.index.header.name, token.name)
        };
        Token::parse(&self.token).map_or_else(|_| self.token.clone(), canonical)
    }

    fn require(&self, kind: Kind, token: &str) -> Result<()> {
        let missing = || Flaw::new(format!("`{token}` is not among the {}", kind.section()));
        self.index.exact(kind, token).map(drop).ok_or_else(missing)
    }
}

fn enum_member(json: &Object<'_>, base: &TypeKind) -> Result<EnumMember> {
    let value = json.field("value", |value| properties::constant(value, base))?;
    Ok(EnumMember {
        name: json.owned_text("name")?,
        value: value.ok_or_else(|| Flaw::new("a member of the enum has no `value`"))?,
        deprecation: json.owned_text("deprecationMessage")?,
    })
}
