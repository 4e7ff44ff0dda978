//! The builtins that are functions of their arguments' values.

mod collection;
mod file;
mod resource;
mod text;

use std::borrow::Cow;

use pcl::diagnostics::Span;
use pcl::program::Builtin;
use pcl_value::{List, MarkSet, Number, SmolStr, Urn, Value};

use crate::Settings;
use crate::convert::scalar;
use crate::fault::{Fault, Result};

/// The arguments of a call, each with its place.
#[derive(Default)]
pub(crate) struct Arguments(pub(crate) Vec<(Value, Span)>);

/// Calls `builtin`. Unless it treats marks itself, a mark anywhere in an argument is on the result.
pub(crate) fn call(
    builtin: Builtin,
    arguments: &mut Arguments,
    settings: &Settings,
) -> Result<Value> {
    match builtin {
        Builtin::Secret => arguments.get(0).map(|value| value.clone().secret()),
        Builtin::Unsecret => {
            arguments.get(0).map(|value| value.clone().with_marks(value.marks().without_secret()))
        }
        Builtin::Element => collection::element(arguments),
        Builtin::Lookup => collection::lookup(arguments),
        Builtin::ToJson => text::to_json(arguments),
        Builtin::GetOutput => resource::stack_output(arguments),
        Builtin::PulumiResourceName => resource::part_of_urn(arguments, Urn::name),
        Builtin::PulumiResourceType => resource::part_of_urn(arguments, Urn::type_token),
        _ if arguments.values().any(|value| value.holds_marks() || value.holds_unknown()) => {
            call_unmarked(builtin, arguments, settings)
        }
        _ => call_plain(builtin, arguments, settings),
    }
}

/// Takes the marks off the arguments, and puts them on the result.
fn call_unmarked(
    builtin: Builtin,
    arguments: &mut Arguments,
    settings: &Settings,
) -> Result<Value> {
    let mut marks = MarkSet::default();
    for (value, _) in &mut arguments.0 {
        marks.add_all(value);
        // A count has no parts to keep marks on, and a loop may count a long list on each round.
        if builtin != Builtin::Length {
            *value = value.unmarked();
        }
    }
    let marks = marks.finish();
    let looks_inside =
        !matches!(builtin, Builtin::Length | Builtin::Entries | Builtin::SingleOrNone);
    if arguments.values().any(|value| value.is_unknown() || looks_inside && value.holds_unknown()) {
        return Ok(Value::UNKNOWN.marked(&marks));
    }
    match call_plain(builtin, arguments, settings) {
        Ok(result) => Ok(result.marked(&marks)),
        Err(fault) => Err(fault.concealed_if(marks.is_secret())),
    }
}

/// Whether `builtin` yields a part of an argument or a fact about it, and so copies nothing.
pub(crate) fn only_selects(builtin: Builtin) -> bool {
    matches!(
        builtin,
        Builtin::Element
            | Builtin::Lookup
            | Builtin::Length
            | Builtin::SingleOrNone
            | Builtin::Secret
            | Builtin::Unsecret
            | Builtin::GetOutput
    )
}

fn call_plain(builtin: Builtin, arguments: &Arguments, settings: &Settings) -> Result<Value> {
    let directory = &settings.working_directory;
    match builtin {
        Builtin::Length => arguments.read(0, collection::length),
        Builtin::Entries => arguments.read(0, collection::entries),
        Builtin::SingleOrNone => arguments.read(0, collection::single_or_none),
        Builtin::Range => collection::range(arguments),
        Builtin::Min => collection::extreme(arguments, Number::min),
        Builtin::Max => collection::extreme(arguments, Number::max),
        Builtin::Join => text::join(arguments),
        Builtin::Split => text::split(&arguments.bytes(0)?, &arguments.bytes(1)?),
        Builtin::ToBase64 => text::to_base64(&arguments.bytes(0)?),
        Builtin::FromBase64 => arguments.read(0, text::from_base64),
        Builtin::Sha1 => Ok(text::sha1(&arguments.bytes(0)?)),
        Builtin::ReadFile => Ok(Value::from_bytes(&file::read(arguments, directory)?)),
        Builtin::FileBase64 => text::to_base64(&file::read(arguments, directory)?),
        Builtin::FileBase64Sha256 => text::to_base64(&file::digest(arguments, directory)?),
        Builtin::ReadDir => file::read_directory(arguments, directory),
        Builtin::MimeType => Ok(file::media_type(&arguments.text(0)?)),
        Builtin::FileAsset => file::file_asset(arguments, directory),
        Builtin::StringAsset => Ok(file::string_asset(arguments.text(0)?)),
        Builtin::RemoteAsset => Ok(file::remote_asset(arguments.text(0)?)),
        Builtin::FileArchive => file::file_archive(arguments, directory),
        Builtin::RemoteArchive => Ok(file::remote_archive(arguments.text(0)?)),
        Builtin::AssetArchive => arguments.read(0, file::asset_archive),
        Builtin::Stack => Ok(settings.stack.clone().into()),
        Builtin::Project => Ok(settings.project.clone().into()),
        Builtin::Organization => Ok(settings.organization.clone().into()),
        Builtin::Cwd => Ok(file::path_value(directory)),
        Builtin::RootDirectory => Ok(file::path_value(&settings.root_directory)),
        Builtin::NotImplemented => {
            Err(Fault::new("this is not implemented").label(format!("{:.200}", arguments.get(0)?)))
        }
        Builtin::Secret
        | Builtin::Unsecret
        | Builtin::Element
        | Builtin::Lookup
        | Builtin::ToJson
        | Builtin::GetOutput
        | Builtin::PulumiResourceName
        | Builtin::PulumiResourceType
        | Builtin::Try
        | Builtin::Can
        | Builtin::Recover
        | Builtin::ResourceExists
        | Builtin::Invoke
        | Builtin::Call => {
            Err(Fault::new(format!("this call of `{}` is malformed", builtin.name())))
        }
    }
}

impl Arguments {
    #[inline]
    pub(crate) fn get(&self, position: usize) -> Result<&Value> {
        self.0
            .get(position)
            .map(|(value, _)| value)
            .ok_or_else(|| Fault::new("the call has too few arguments"))
    }

    pub(crate) fn values(&self) -> impl Iterator<Item = &Value> {
        self.0.iter().map(|(value, _)| value)
    }

    /// What `read` makes of an argument. A fault is at that argument.
    #[inline]
    pub(crate) fn read<'a, T>(
        &'a self,
        position: usize,
        read: impl FnOnce(&'a Value) -> Result<T>,
    ) -> Result<T> {
        read(self.get(position)?).map_err(|fault| fault.at(self.0[position].1))
    }

    pub(crate) fn text(&self, position: usize) -> Result<SmolStr> {
        self.read(position, scalar::text)
    }

    #[inline]
    fn bytes(&self, position: usize) -> Result<Cow<'_, [u8]>> {
        self.read(position, scalar::bytes)
    }

    fn number(&self, position: usize) -> Result<Number> {
        self.read(position, scalar::number).map(Cow::into_owned)
    }

    #[inline]
    fn list(&self, position: usize) -> Result<&List> {
        self.read(position, |value| value.as_list().ok_or_else(|| Fault::expected("a list", value)))
    }
}
