//! Means, and how far to trust them.

use serde::Serialize;

/// The 97.5th percentile of Student's t, for 1 to 30 degrees of freedom.
const T: [f64; 30] = [
    12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262, 2.228, 2.201, 2.179, 2.160, 2.145, 2.131, 2.120,
    2.110, 2.101, 2.093, 2.086, 2.080, 2.074, 2.069, 2.064, 2.060, 2.056, 2.052, 2.048, 2.045, 2.042,
];

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Estimate {
    pub mean: f64,
    /// Half the width of the 95% confidence interval. One task gives none.
    pub margin: Option<f64>,
    pub tasks: usize,
}

impl Estimate {
    /// Of one value for each task. A task's seeds are not independent of each other, so they are averaged first.
    pub fn of(values: &[f64]) -> Option<Self> {
        let (mean, tasks) = (mean(values)?, values.len());
        let margin = (tasks > 1).then(|| {
            let freedom = tasks - 1;
            let variance = values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / freedom as f64;
            let t = T.get(freedom - 1).copied().unwrap_or(1.96 + 2.45 / freedom as f64);
            t * (variance / tasks as f64).sqrt()
        });
        Some(Self { mean, margin, tasks })
    }
}

impl std::fmt::Display for Estimate {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        if f.sign_plus() { write!(f, "{:+.1}", self.mean) } else { write!(f, "{:.1}", self.mean) }?;
        self.margin.map_or(Ok(()), |margin| write!(f, " ± {margin:.1}"))
    }
}

pub fn mean(values: &[f64]) -> Option<f64> {
    (!values.is_empty()).then(|| values.iter().sum::<f64>() / values.len() as f64)
}

#[cfg(test)]
mod tests {
    use super::Estimate;

    #[test]
    fn intervals_are_students() {
        let text = |values: &[f64]| Estimate::of(values).map(|estimate| estimate.to_string());
        assert_eq!(text(&[10.0, 20.0, 30.0, 40.0, 50.0]).unwrap(), "30.0 ± 19.6");
        // The standard error is 50 / sqrt(119), and t is 1.980.
        assert_eq!(text(&[0.0, 100.0].repeat(60)).unwrap(), "50.0 ± 9.1");
        assert_eq!((text(&[7.0]).unwrap(), text(&[])), ("7.0".into(), None));
    }
}
