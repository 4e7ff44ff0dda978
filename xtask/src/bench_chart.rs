//! Draws the comparison with Pulumi's own tools as an SVG bar chart.

use std::io;

use anyhow::{Context, Result, ensure};

const WIDTH: usize = 720;
const LABEL_WIDTH: usize = 110;
const LONGEST_BAR: f64 = 540.0;
const LEGEND_HEIGHT: usize = 40;
const ROW_HEIGHT: usize = 44;
const BAR_HEIGHT: usize = 16;

/// Colours are mid-tones, which stand out from both white and black.
const TEXT_COLOUR: &str = "#747b85";
const SERIES: [(&str, &str); 2] = [("Times as fast", "#2f81f7"), ("Times less memory", "#c9741a")];

struct Workload<'a> {
    name: &'a str,
    /// One for each of [`SERIES`].
    ratios: [f64; 2],
}

pub(crate) fn run() -> Result<()> {
    let table = io::read_to_string(io::stdin())?;
    print!("{}", draw(&parse(&table)?));
    Ok(())
}

/// A row is a name, two times and their ratio, then two sizes and their ratio. Other lines are prose.
fn parse(table: &str) -> Result<Vec<Workload<'_>>> {
    let mut workloads = Vec::new();
    for line in table.lines() {
        let cells: Vec<_> = line.split_whitespace().collect();
        if let [name, time, _, faster, _, _, smaller, ..] = cells[..]
            && time.parse::<f64>().is_ok()
        {
            let [faster, smaller] =
                [faster, smaller].map(|cell| cell.strip_suffix('x')?.parse().ok());
            let ratios = faster.zip(smaller).with_context(|| format!("no ratios in `{line}`"))?;
            workloads.push(Workload { name, ratios: ratios.into() });
        }
    }
    ensure!(!workloads.is_empty(), "standard input holds no row of the benchmark's table");
    Ok(workloads)
}

fn draw(workloads: &[Workload<'_>]) -> String {
    let greatest = workloads.iter().flat_map(|workload| workload.ratios).fold(1.0, f64::max);
    let height = LEGEND_HEIGHT + ROW_HEIGHT * workloads.len();
    let tops = (LEGEND_HEIGHT..).step_by(ROW_HEIGHT);
    let rows: String =
        workloads.iter().zip(tops).map(|(workload, top)| row(workload, top, greatest)).collect();
    let keys = SERIES.iter().zip((LABEL_WIDTH..).step_by(150));
    let legend: String =
        keys.map(|((title, colour), left)| bar(left, 8, 16.0, colour, title)).collect();
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{WIDTH}\" height=\"{height}\" viewBox=\"0 0 {WIDTH} {height}\" \
         role=\"img\" font-family=\"sans-serif\" font-size=\"14\" fill=\"{TEXT_COLOUR}\">\n\
         <title>Speed and memory of pcl, as ratios to the reference</title>\n{legend}{rows}</svg>\n"
    )
}

fn row(workload: &Workload<'_>, top: usize, greatest: f64) -> String {
    let name = workload.name.replace('&', "&amp;").replace('<', "&lt;");
    let (right, baseline) = (LABEL_WIDTH - 10, top + BAR_HEIGHT + 5);
    let bars = workload.ratios.iter().zip(SERIES).zip([top, top + BAR_HEIGHT + 1]).map(
        |((ratio, (_, colour)), top)| {
            bar(LABEL_WIDTH, top, LONGEST_BAR * ratio / greatest, colour, &format!("{ratio:.1}×"))
        },
    );
    format!(
        "<text x=\"{right}\" y=\"{baseline}\" text-anchor=\"end\">{name}</text>\n{}",
        bars.collect::<String>()
    )
}

fn bar(left: usize, top: usize, length: f64, colour: &str, label: &str) -> String {
    let (end, baseline) = (left as f64 + length + 6.0, top + BAR_HEIGHT - 3);
    format!(
        "<rect x=\"{left}\" y=\"{top}\" width=\"{length:.1}\" height=\"{BAR_HEIGHT}\" fill=\"{colour}\"/>\
         <text x=\"{end:.1}\" y=\"{baseline}\">{label}</text>\n"
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bars_are_in_proportion_and_prose_is_skipped() {
        let table = "workload reference ms pcl ms faster reference MB pcl MB smaller target\n\
                     a<b 400.0 10.0 40.0x 100 10 10.0x 30x, 4x\n\
                     short of target: a 1.0x, 2.0x; b 1.0x, 2.0x\n";
        let svg = draw(&parse(table).unwrap());
        for part in [">a&lt;b<", "width=\"540.0\"", "width=\"135.0\"", ">10.0×<"] {
            assert_eq!(svg.matches(part).count(), 1, "{part} in {svg}");
        }
        assert!(parse("all on target").is_err());
        assert!(parse("a 1 2 3 4 5 6").is_err());
    }
}
