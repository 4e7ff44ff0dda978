//! What a schema says about the package as a whole.

use base64::prelude::{BASE64_STANDARD, Engine};
use semver::Version;
use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use crate::json::{Flaw, Json, Object, Result};
use crate::storage::{Extent, Storage};
use crate::token::ModuleFormat;
use crate::{PackageRequest, Parameterization, parse_version};

#[derive(Serialize, Deserialize)]
pub(crate) struct Header {
    pub(crate) name: SmolStr,
    pub(crate) version: Option<Version>,
    pub(crate) namespace: Option<SmolStr>,
    pub(crate) download_url: Option<SmolStr>,
    module_format: SmolStr,
    pub(crate) parameterization: Option<Parameterization>,
    pub(crate) is_extension: bool,
    pub(crate) dependencies: Vec<PackageRequest>,
    pub(crate) language: Option<Extent>,
}

impl Header {
    /// Reads the scalars of `root`, and the few small sections, which `place` finds in `storage`.
    pub(crate) fn read(
        root: &Object<'_>,
        storage: &dyn Storage,
        place: impl Fn(&str) -> Result<Option<Extent>>,
    ) -> Result<Self> {
        let name = root.owned_text("name")?;
        let name = name.ok_or_else(|| Flaw::new("not a package schema: it has no `name`"))?;
        let mut texts = Vec::new();
        for field in ["meta", "parameterization", "extensionParameterization", "dependencies"] {
            if let Some(extent) = place(field)? {
                texts.push((field, extent.read(storage)?));
            }
        }
        let sections = texts.iter().map(|(field, text)| {
            let value =
                serde_json::from_slice(text).map_err(|error| Flaw::new(error).within(field));
            Ok(((*field).into(), value?))
        });
        let sections = Object(sections.collect::<Result<_>>()?);
        let extension = sections.field("extensionParameterization", parameterization)?;
        let module_format = sections.nested("meta", |meta| meta.owned_text("moduleFormat"))?;
        Ok(Self {
            name,
            version: version(root)?,
            namespace: root.owned_text("namespace")?,
            download_url: root.owned_text("pluginDownloadURL")?,
            module_format: module_format.unwrap_or_default(),
            is_extension: extension.is_some(),
            parameterization: extension.or(sections.field("parameterization", parameterization)?),
            dependencies: sections.elements("dependencies", dependency)?,
            language: place("language")?,
        })
    }

    pub(crate) fn format(&self) -> Result<ModuleFormat> {
        ModuleFormat::new(&self.name, &self.module_format)
            .map_err(|error| Flaw::new(error).within("moduleFormat").within("meta"))
    }
}

/// A placeholder such as `${VERSION}` is common in a schema that is checked in, and means none.
fn version(object: &Object<'_>) -> Result<Option<Version>> {
    Ok(object.text("version")?.and_then(|text| parse_version(&text)))
}

fn name_and_version(object: &Object<'_>) -> Result<(SmolStr, Option<Version>)> {
    Ok((object.owned_text("name")?.unwrap_or_default(), version(object)?))
}

fn base64(object: &Object<'_>, field: &str) -> Result<Vec<u8>> {
    let decode = |value: Json<'_>| {
        BASE64_STANDARD.decode(&*value.text()?).map_err(|_| Flaw::new("expected Base64"))
    };
    Ok(object.field(field, decode)?.unwrap_or_default())
}

fn parameterization(value: Json<'_>) -> Result<Parameterization> {
    let object = value.object()?;
    let (base_name, base_version) = object.nested("baseProvider", name_and_version)?;
    Ok(Parameterization { base_name, base_version, value: base64(&object, "parameter")? })
}

fn dependency(value: Json<'_>) -> Result<PackageRequest> {
    let object = value.object()?;
    let download_url = object.owned_text("downloadURL")?;
    let (name, version) = name_and_version(&object)?;
    let Some(inner) = object.field("parameterization", Json::object)? else {
        return Ok(PackageRequest { name, version, download_url, parameterization: None });
    };
    let value = base64(&inner, "value")?;
    let parameterization = Some(Parameterization { base_name: name, base_version: version, value });
    let (name, version) = name_and_version(&inner)?;
    Ok(PackageRequest { name, version, download_url, parameterization })
}
