//! `GenerateProgram` and `GenerateProject`.

use std::path::{Path, PathBuf};

use pcl::diagnostics::FileId;
use pcl::program::{ComponentSource, NodeKind, Program, ProgramId};
use pcl::schema::{Package, PackageRequest};
use pcl::{Checked, Checker, Files, Lenient, Settings};
use serde_json::{Map, Value as Json};

use super::draft::{Draft, escape};
use super::layout::Layout;
use super::output::{Output, relative, write};
use super::package::{describe, read_sdk};
use crate::grpc::Status;
use crate::loader::EngineLoader;
use crate::program::absolute;
use crate::proto::language::{GenerateProgramRequest, GenerateProjectRequest, GenerateResponse};
use crate::{check, packages, report};

/// Answers `GenerateProgram`. A valid program comes back formatted, since `pulumi import` shows it.
pub(crate) fn program(request: GenerateProgramRequest) -> Result<GenerateResponse, Status> {
    let mut files = Files::memory();
    for (name, text) in &request.source {
        files.insert(&place(name), text.as_bytes());
    }
    let loader = EngineLoader::new(&request.loader_target)?;
    let checked = bind(&files, Path::new(""), loader, request.strict)?;
    let valid = request.source.into_iter().filter(|_| !checked.has_errors());
    let source = valid.map(|(name, text)| {
        let text = pcl::format(FileId(0), &text).unwrap_or(text);
        (place(&name).display().to_string(), text.into_bytes())
    });
    Ok(GenerateResponse { source: source.collect(), ..diagnostics(&checked) })
}

/// The engine may name a file by the absolute path that it was read from.
fn place(name: &str) -> PathBuf {
    relative("source file", name)
        .unwrap_or_else(|_| Path::new(name).file_name().unwrap_or_default().into())
}

/// Answers `GenerateProject`. Nothing is written for a program with errors.
pub(crate) fn project(request: GenerateProjectRequest) -> Result<GenerateResponse, Status> {
    let target = absolute("target directory", &request.target_directory)?;
    let source = Path::new(&request.source_directory);
    let (project_file, main) = project_file(&request.project)?;
    let local = request.local_dependencies.values().map(|path| read_sdk(Path::new(path)));
    let local = local.collect::<Result<Vec<_>, _>>()?;
    let loader = EngineLoader::new(&request.loader_target)?
        .with_defaults([packages::described(source), local.clone()].concat());
    let files = Files::disk();
    let checked = bind(&files, source, loader, request.strict)?;
    if !checked.has_errors() {
        write(&copy(&checked, &files, &local), &target.join(main))?;
        write(&Output::from([("Pulumi.yaml".into(), project_file.into_bytes())]), &target)?;
    }
    Ok(diagnostics(&checked))
}

fn bind(
    files: &Files,
    directory: &Path,
    loader: EngineLoader,
    strict: bool,
) -> Result<Checked, Status> {
    let unit = check::unit(files, directory)
        .map_err(|error| Status::invalid_argument(error.to_string()))?;
    let settings = Settings { lenient: (!strict).then_some(Lenient::ALL), ..Settings::default() };
    Ok(Checker::with_loader(loader).settings(settings).check_unit(files, unit))
}

fn diagnostics(checked: &Checked) -> GenerateResponse {
    let convert =
        |diagnostic| report::to_message(checked.sources(), diagnostic, checked.root().directory());
    GenerateResponse {
        diagnostics: checked.diagnostics().iter().map(convert).collect(),
        ..GenerateResponse::default()
    }
}

/// `Pulumi.yaml` with `runtime: pcl`, and the directory that its `main` stands for.
fn project_file(json: &str) -> Result<(String, PathBuf), Status> {
    let refuse = |cause: String| Status::invalid_argument(format!("bad project settings: {cause}"));
    let mut settings: Map<String, Json> =
        serde_json::from_str(json).map_err(|error| refuse(error.to_string()))?;
    let mut main =
        relative("`main`", settings.get("main").and_then(Json::as_str).unwrap_or_default())?;
    if main.extension().is_some_and(|extension| extension == "pp") {
        main.pop();
    }
    settings.remove("runtime");
    let head = [("name", settings.remove("name")), ("runtime", Some("pcl".into()))];
    let head = head.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?)));
    let in_order: indexmap::IndexMap<_, _> = head.chain(settings).collect();
    let text = serde_saphyr::to_string(&in_order).map_err(|error| refuse(error.to_string()))?;
    Ok((text, main))
}

/// The files of the program and its components, with their packages pinned.
fn copy(checked: &Checked, files: &Files, local: &[PackageRequest]) -> Output {
    let layout = Layout::new(checked, files);
    let mut output = Output::new();
    for (id, program) in checked.programs() {
        let mut draft = Draft::new(checked, program);
        pin_packages(&mut draft, program, local);
        pin_extended(&mut draft, program, local);
        follow_components(&mut draft, (id, program), &layout);
        output.extend(
            draft.finish().map(|file| (layout.place(id).join(file.name), file.text.into_bytes())),
        );
    }
    output
}

/// Describes each package that has no block: as its local SDK does, or as the schema that loaded.
fn pin_packages(draft: &mut Draft<'_>, program: &Program, local: &[PackageRequest]) {
    for (_, used) in program.packages().filter(|(_, used)| used.block.is_none()) {
        let sdk = local.iter().find(|package| package.name == used.request.name).cloned();
        let package = sdk.or_else(|| used.schema.as_deref().map(describe));
        package
            .filter(|package| package.name != "pulumi" && *package != used.request)
            .inspect(|it| draft.pin(it));
    }
}

/// Describes the provider that an extension extends, if it has a local SDK: the extension borrows
/// its types, so the program depends on it without naming it.
fn pin_extended(draft: &mut Draft<'_>, program: &Program, local: &[PackageRequest]) {
    let schemas = program.packages().filter_map(|(_, used)| used.schema.as_deref());
    let bases =
        schemas.filter(|schema| schema.is_extension()).filter_map(Package::parameterization);
    for base in bases.map(|base| &base.base_name) {
        if program.packages().all(|(_, used)| used.request.name != *base) {
            local.iter().filter(|sdk| sdk.name == *base).for_each(|sdk| draft.pin(sdk));
        }
    }
}

fn follow_components(draft: &mut Draft<'_>, (id, program): (ProgramId, &Program), layout: &Layout) {
    for (_, node) in program.nodes() {
        if let NodeKind::Component(component) = &node.kind
            && let ComponentSource::Directory { path, program: Some(used) } = &component.source
            && let Some(new_path) = layout.new_path(id, &path.text, *used)
        {
            draft.replace(path.span, escape(&new_path));
        }
    }
}
