//! A stage's loss or reward at each step, as SVG.

use super::Stage;
use serde_json::Value;

const LEFT: f64 = 60.0;
const RIGHT: f64 = 620.0;
const TOP: f64 = 50.0;
const BOTTOM: f64 = 270.0;

#[derive(Default)]
pub struct Curve {
    title: String,
    /// Steps and values.
    pub points: Vec<(f64, f64)>,
    pub differing: usize,
}

impl Curve {
    /// From the trainer's state, whose history runs unbroken through any resumption.
    pub fn of(stage: Stage, state: &Value) -> Self {
        let (field, what) = if stage == Stage::Rl { ("reward", "mean reward") } else { ("loss", "training loss") };
        let history = state["log_history"].as_array().map_or(&[][..], Vec::as_slice);
        Self {
            title: format!("{}: {what}", stage.name().to_uppercase()),
            points: history.iter().filter_map(|entry| entry["step"].as_f64().zip(entry[field].as_f64())).collect(),
            differing: history
                .iter()
                .filter_map(|entry| entry["frac_reward_zero_std"].as_f64())
                .filter(|&flat| flat < 1.0)
                .count(),
        }
    }

    pub fn svg(&self) -> String {
        let (steps, values): (Vec<_>, Vec<_>) = self.points.iter().copied().unzip();
        let (across, up) =
            (ticks(steps.into_iter().fold(5.0, f64::max)), ticks(values.into_iter().fold(0.1, f64::max)));
        let x = |step: f64| LEFT + (RIGHT - LEFT) * step / across[across.len() - 1];
        let y = |value: f64| BOTTOM - (BOTTOM - TOP) * value / up[up.len() - 1];
        let columns = across
            .iter()
            .map(|&step| format!(r#"<text x="{:.1}" y="290" text-anchor="middle">{step}</text>"#, x(step)));
        let rows = up.iter().map(|&value| {
            let at = y(value);
            format!(
                r##"<path d="M{LEFT} {at:.1}H{RIGHT}" stroke="#ddd"/><text x="52" y="{:.1}" text-anchor="end">{value}</text>"##,
                at + 4.0
            )
        });
        let line = |points: &[(f64, f64)], look: &str| {
            let points: String =
                points.iter().map(|&(step, value)| format!("{:.1},{:.1} ", x(step), y(value))).collect();
            format!(r#"<polyline points="{points}" fill="none" stroke-linejoin="round" {look}/>"#)
        };
        let span = (self.points.len() / 5).clamp(1, 100);
        let mean =
            |run: &[(f64, f64)]| (run[span - 1].0, run.iter().map(|(_, value)| value).sum::<f64>() / span as f64);
        format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="640" height="320" font-family="sans-serif" font-size="12" fill="#333">
<rect width="640" height="320" fill="#fff"/>
<text x="{LEFT}" y="30" font-size="16">{}</text>
<text x="{RIGHT}" y="30" text-anchor="end">thick line: mean of the last {span}</text>
<text x="340" y="310" text-anchor="middle">step</text>
{}
{}
{}
</svg>
"##,
            self.title,
            columns.chain(rows).collect::<String>(),
            line(&self.points, r##"stroke="#9db8e0""##),
            line(&self.points.windows(span).map(mean).collect::<Vec<_>>(), r##"stroke="#1f5fbf" stroke-width="2.5""##),
        )
    }
}

/// Round numbers from 0 to `most` or just past it.
fn ticks(most: f64) -> Vec<f64> {
    let unit = 10_f64.powf((most / 5.0).log10().floor());
    let gap =
        [1.0, 2.0, 5.0].map(|times| times * unit).into_iter().find(|gap| most / gap <= 6.0).unwrap_or(10.0 * unit);
    (0..=(most / gap).ceil() as u32).map(|index| (f64::from(index) * gap * 1e6).round() / 1e6).collect()
}
