//! `package` blocks, which pin and parameterize providers.

use base64::Engine;
use base64::alphabet::STANDARD;
use base64::engine::{GeneralPurpose, general_purpose};
use pcl_diagnostics::{Code, Diagnostic, Span};
use pcl_schema::{PackageRequest, Parameterization, Version};
use pcl_syntax::Block;

use crate::Name;
use crate::binder::Binder;
use crate::declare::Keyword;
use crate::wording::Quoted;

/// Standard Base64, whose last character may have bits to spare.
const BASE64: GeneralPurpose =
    GeneralPurpose::new(&STANDARD, general_purpose::PAD.with_decode_allow_trailing_bits(true));

impl Binder<'_> {
    pub(crate) fn bind_package_blocks(&mut self) {
        for &(file, block) in &self.declarations.packages {
            self.enter_file(file);
            if let Some(request) = self.package_request(block) {
                self.describe_package(request, block.range.in_file(file), self.header(block));
            }
        }
    }

    fn describe_package(&mut self, request: PackageRequest, block: Span, header: Span) {
        let Some((earlier, first)) = self.packages.describe(request.clone(), block) else { return };
        if first.file == block.file || *earlier != request {
            let message = format!("the package {} is described twice", Quoted(&request.name));
            let first = pcl_diagnostics::TextRange::new(
                first.range.start,
                first.range.start + "package".len() as u32,
            )
            .in_file(first.file);
            self.report(
                Diagnostic::new(Code::InvalidPackage, message)
                    .primary(header, "")
                    .secondary(first, "first described here"),
            );
        }
    }

    fn package_request(&mut self, block: Block) -> Option<PackageRequest> {
        self.report_stray_attributes(block);
        let label = self.file.tree[block.labels].first().map(|label| self.file.label(label));
        if let Some(label) = &label {
            let diagnostic =
                Diagnostic::new(Code::PackageLabel, "a label on a `package` block is deprecated");
            self.report(
                diagnostic
                    .primary(label.span, "")
                    .help("remove it, and name the provider in `baseProviderName`"),
            );
        }
        let name = match label {
            Some(label) if self.attribute(block.body, "baseProviderName").is_none() => Some(label),
            _ => self.required_string(block, "baseProviderName"),
        };
        let version = self
            .string_attribute(block.body, "baseProviderVersion")
            .and_then(|text| self.version(&text));
        let download_url =
            self.string_attribute(block.body, "baseProviderDownloadUrl").map(|url| url.text);
        let base = PackageRequest { download_url, ..PackageRequest::new(name?.text, version) };
        match self.blocks(block.body).find(|(kind, _)| *kind == "parameterization") {
            Some((_, parameterization)) => self.parameterized(base, parameterization),
            None => Some(base),
        }
    }

    /// Pulumi passes over these, but a misspelt version would silently unpin a provider.
    fn report_stray_attributes(&mut self, block: Block) {
        let known = Keyword::Package.attributes();
        for (_, attribute) in self.attributes(block.body).filter(|(name, _)| !known.contains(name))
        {
            let diagnostic = self.unknown_attribute(
                Code::UnknownAttribute,
                Keyword::Package,
                known,
                &self.file.word(attribute.name),
            );
            let is_all_there_is =
                self.attribute(block.body, known[0]).is_none() && block.labels.is_empty();
            self.report_excusable(diagnostic, !is_all_there_is);
        }
    }

    fn parameterized(&mut self, base: PackageRequest, block: Block) -> Option<PackageRequest> {
        let name = self.required_string(block, "name");
        let version =
            self.string_attribute(block.body, "version").and_then(|text| self.version(&text));
        let value =
            self.string_attribute(block.body, "value").and_then(|value| self.parameter(&value));
        let parameterization = Parameterization {
            base_name: base.name,
            base_version: base.version,
            value: value.unwrap_or_default(),
        };
        Some(PackageRequest {
            name: name?.text,
            version,
            download_url: base.download_url,
            parameterization: Some(parameterization),
        })
    }

    fn required_string(&mut self, block: Block, name: &str) -> Option<Name> {
        let Some(value) = self.attribute(block.body, name) else {
            self.report_missing_attribute(block, name);
            return None;
        };
        let text = self.string_literal(value, name)?;
        if text.text.is_empty() {
            let diagnostic = Diagnostic::new(Code::InvalidPackage, format!("`{name}` is empty"));
            self.report(diagnostic.primary(self.file.span(value), ""));
            return None;
        }
        Some(text)
    }

    fn parameter(&mut self, value: &Name) -> Option<Vec<u8>> {
        let invalid = |error| {
            Diagnostic::new(Code::InvalidPackage, format!("`value` is not Base64: {error}"))
                .primary(value.span, "")
        };
        BASE64
            .decode(value.text.replace(['\r', '\n'], ""))
            .map_err(|error| self.report(invalid(error)))
            .ok()
    }

    /// A full semantic version.
    pub(super) fn version(&mut self, text: &Name) -> Option<Version> {
        let invalid = || {
            let help = match pcl_schema::parse_version(&text.text) {
                Some(meant) => format!("write `{meant}`"),
                None => "a version has three numbers, such as `1.2.0`".into(),
            };
            Diagnostic::new(
                Code::InvalidPackage,
                format!("{} is not a full version", Quoted(&text.text)),
            )
            .primary(text.span, "")
            .help(help)
        };
        Version::parse(&text.text).map_err(|_| self.report(invalid())).ok()
    }
}
