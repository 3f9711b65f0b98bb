//! A row for each run.

use super::Report;
use opengame_design::json_name;

const HEADING: &str = "system,task,seed,genre,split,valid,build_health,pixels,visual_usability,intent_alignment,\
    repair_rounds,calls,input_tokens,output_tokens,generation_seconds,judge,why_invalid\r\n";

pub fn of(report: &Report) -> String {
    let rows = report.systems.iter().flat_map(|system| system.runs.iter().map(move |row| (system, row)));
    let lines = rows.map(|(system, row)| {
        let (made, played, judged) = (&row.record.made, row.record.played.as_ref(), row.record.judged.as_ref());
        let usage = made.cost.usage;
        let counts = [
            made.repair_rounds.map(u64::from),
            usage.map(|it| it.calls),
            usage.map(|it| it.input_tokens),
            usage.map(|it| it.output_tokens),
        ];
        let cells = [
            vec![
                text(&system.name),
                text(&row.run.task),
                row.run.seed.to_string(),
                text(&row.genre),
                json_name(row.split),
            ],
            row.scores.to_array().map(|score| score.map(|score| format!("{score:.2}")).unwrap_or_default()).into(),
            counts.map(|count| count.map(|count| count.to_string()).unwrap_or_default()).into(),
            vec![
                format!("{:.1}", made.cost.seconds),
                text(judged.map_or("", |judged| &judged.judge)),
                text(played.and_then(|played| played.invalid.as_deref()).unwrap_or_default()),
            ],
        ];
        cells.concat().join(",") + "\r\n"
    });
    std::iter::once(HEADING.into()).chain(lines).collect()
}

/// A spreadsheet runs a cell that starts like a formula, quoted or not. In some languages it also starts a cell at `;`.
fn text(cell: &str) -> String {
    let starts_a_formula = |part: &str| part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']);
    let cell = cell.replace(|c: char| c.is_control() || c.is_whitespace(), " ");
    let parts = cell.split(';').map(|part| if starts_a_formula(part) { format!("'{part}") } else { part.into() });
    let cell = parts.collect::<Vec<_>>().join(";");
    if cell.contains([',', '"', ';']) { format!("\"{}\"", cell.replace('"', "\"\"")) } else { cell }
}

#[cfg(test)]
mod tests {
    #[test]
    fn text_never_becomes_a_formula() {
        let cells = ["=1+1", "\t@SUM(A1)", "-2", "a;+1", "say \"hi\",\n=1", "plain"].map(super::text);
        assert_eq!(cells, ["'=1+1", "' @SUM(A1)", "'-2", "\"a;'+1\"", "\"say \"\"hi\"\", =1\"", "plain"]);
    }
}
