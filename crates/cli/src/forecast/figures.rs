//! Amounts as people say them.

use std::time::Duration;

/// `250m`, or from one core up `2.5`.
pub fn cpu(millicores: u64) -> String {
    match (millicores / 1000, millicores % 1000) {
        (0, thousandths @ 1..) => format!("{thousandths}m"),
        (cores, 0) => cores.to_string(),
        (cores, thousandths) => format!("{cores}.{thousandths:03}")
            .trim_end_matches('0')
            .to_owned(),
    }
}

/// `768Mi` or `1.25Gi`, to three digits or so.
pub fn memory(bytes: u64) -> String {
    let power = bytes.max(1).ilog(1024);
    let unit = ["", "Ki", "Mi", "Gi", "Ti", "Pi", "Ei"][power as usize];
    let number = bytes as f64 / 1024_u64.pow(power) as f64;
    let precision = if number < 100.0 { 100.0 } else { 1.0 };
    format!("{}{unit}", rounded(number, precision))
}

/// A fraction as `11.1%`.
pub fn percent(fraction: f64) -> String {
    let precision = if fraction.abs() < 0.01 { 1000.0 } else { 10.0 };
    format!("{}%", rounded(fraction * 100.0, precision))
}

/// `1h10m`, in whole seconds.
pub fn time(length: Duration) -> String {
    let seconds = length.as_secs();
    let parts = [
        (seconds / 3600, 'h'),
        (seconds / 60 % 60, 'm'),
        (seconds % 60, 's'),
    ];
    let shown = parts
        .into_iter()
        .filter(|&(count, unit)| count > 0 || (seconds == 0 && unit == 's'));
    shown
        .map(|(count, unit)| format!("{count}{unit}"))
        .collect()
}

/// `1 pod`, `2 pods`.
pub fn counted(count: u64, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

/// `number` to the nearest `1 / precision`, which prints without trailing zeros.
pub fn rounded(number: f64, precision: f64) -> f64 {
    (number * precision).round() / precision
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn amounts_are_short_and_exact_where_they_can_be() {
        assert_eq!([0, 250, 2000, 2050].map(cpu), ["0", "250m", "2", "2.05"]);
        assert_eq!(
            [0, 1023, 768 << 20, 1280 << 20, u64::MAX].map(memory),
            ["0", "1023", "768Mi", "1.25Gi", "16Ei"]
        );
        assert_eq!(
            [0.0, 0.0001, 1.0 / 9.0, 1.0].map(percent),
            ["0%", "0.01%", "11.1%", "100%"]
        );
        assert_eq!(
            [0, 90, 4200].map(Duration::from_secs).map(time),
            ["0s", "1m30s", "1h10m"]
        );
    }
}
