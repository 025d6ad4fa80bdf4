//! A MultidimPodAutoscaler over a range of loads.

use std::io::{self, Write};

use kubemodel::gke::CpuLoad;
use kubemodel::gke::v1beta1::MultidimPodAutoscaler;
use serde_json::{Value, json};

use crate::forecast::Align::{Left, Right};
use crate::forecast::figures::{counted, memory};
use crate::forecast::{FAINT, GOOD, Object, STRONG, Table, paint, plain};

/// The loads to show, in quarters of a goal.
const QUARTERS: [u64; 9] = [1, 2, 3, 4, 5, 6, 8, 12, 16];
/// The recommendations to show, in mebibytes.
const MEBIBYTES: [u64; 6] = [128, 512, 1024, 2048, 4096, 16384];
const BAR_CELLS: u64 = 20;
const CAVEAT: &str = "The formula, with its 10% tolerance, is the HorizontalPodAutoscaler's (HPA): Google does not document its own.";

pub struct Forecast {
    /// The replicas that the loads are measured on.
    replicas: u64,
    /// For each goal, loads and the replicas that they lead to.
    goals: Vec<(CpuLoad, Vec<(CpuLoad, u64)>)>,
    /// For each container, the request that each of [`MEBIBYTES`] leads to.
    containers: Vec<(String, Vec<u64>)>,
}

impl Forecast {
    pub fn new(object: Object<'_>, replicas: Option<i32>) -> Result<Self, String> {
        let autoscaler: MultidimPodAutoscaler = object.decode()?;
        let constraints = &autoscaler.spec.constraints;
        let target = object.follow("scaleTargetRef");
        let written = target.and_then(|target| target.at(&["spec", "replicas"])?.as_int());
        let least = constraints
            .global
            .as_ref()
            .and_then(|global| global.min_replicas);
        let replicas = replicas
            .map(i64::from)
            .or(written)
            .or(least.filter(|&least| least > 0));
        let replicas = replicas.unwrap_or(1).try_into().unwrap_or_default();

        let outcome = |load| Some((load, autoscaler.replicas_for(replicas, load)?));
        let outcomes = |goal| {
            QUARTERS
                .iter()
                .filter_map(|&quarters| outcome(part_of(goal, quarters)))
                .collect()
        };
        let mut names: Vec<&str> = constraints
            .container
            .iter()
            .flatten()
            .filter_map(|one| one.name.as_deref())
            .collect();
        if !names.contains(&"*") {
            names.push("*");
        }
        // A bound that is no quantity is among the issues, and costs only its container's rows.
        let requests = |name: &str| {
            let all = MEBIBYTES
                .iter()
                .map(|wanted| autoscaler.memory_request(name, wanted << 20).ok());
            Some((name.to_owned(), all.collect::<Option<_>>()?))
        };
        Ok(Self {
            replicas,
            goals: autoscaler
                .cpu_goals()
                .map(|goal| (goal, outcomes(goal)))
                .collect(),
            containers: names.into_iter().filter_map(requests).collect(),
        })
    }

    pub fn subtitle(&self) -> String {
        format!(
            "starting from {}",
            counted(self.replicas, "replica", "replicas")
        )
    }

    pub fn fields(&self) -> Value {
        let outcome = |&(load, replicas): &(CpuLoad, u64)| json!({"load": load_json(load), "replicas": replicas});
        let goal = |(goal, loads): &(CpuLoad, Vec<_>)| json!({"goal": load_json(*goal), "loads": loads.iter().map(outcome).collect::<Value>()});
        let request = |(wanted, request): (&u64, &u64)| json!({"recommendedBytes": wanted << 20, "requestBytes": request});
        let container = |(name, requests): &(String, Vec<u64>)| json!({"name": name, "memory": MEBIBYTES.iter().zip(requests).map(request).collect::<Value>()});
        json!({
            "replicas": self.replicas,
            "goals": self.goals.iter().map(goal).collect::<Value>(),
            "containers": self.containers.iter().map(container).collect::<Value>(),
            "note": CAVEAT,
        })
    }
}

fn part_of(goal: CpuLoad, quarters: u64) -> CpuLoad {
    let part = |whole: u64| whole.saturating_mul(quarters) / 4;
    match goal {
        CpuLoad::Utilization(percent) => CpuLoad::Utilization(part(percent)),
        CpuLoad::AverageMillicores(millicores) => CpuLoad::AverageMillicores(part(millicores)),
        other => other,
    }
}

fn load_json(load: CpuLoad) -> Value {
    match load {
        CpuLoad::Utilization(percent) => json!({"utilization": percent}),
        CpuLoad::AverageMillicores(millicores) => json!({"averageMillicores": millicores}),
        _ => Value::Null,
    }
}

fn load_text(load: CpuLoad) -> String {
    match load {
        CpuLoad::Utilization(percent) => format!("{percent}% of requests"),
        CpuLoad::AverageMillicores(millicores) => format!("{millicores}m a pod"),
        _ => String::new(),
    }
}

pub fn write(out: &mut dyn Write, forecast: &Forecast) -> io::Result<()> {
    for (goal, loads) in &forecast.goals {
        replicas_table(*goal, loads).write(out)?;
        writeln!(out)?;
    }
    if forecast.goals.is_empty() {
        writeln!(
            out,
            "  It has no CPU goal that a replica count follows from.\n"
        )?;
    }
    if !forecast.containers.is_empty() {
        memory_table(&forecast.containers).write(out)?;
        writeln!(out)?;
    }
    let (formula, source) = CAVEAT.split_once(": ").unwrap_or_default();
    writeln!(
        out,
        "  {}\n  {}",
        paint(FAINT, format!("{formula}:")),
        paint(FAINT, source)
    )
}

fn replicas_table(goal: CpuLoad, loads: &[(CpuLoad, u64)]) -> Table<4> {
    let mut table = Table::new([
        ("CPU load", Right),
        ("replicas", Right),
        ("", Left),
        ("", Left),
    ]);
    let most = loads
        .iter()
        .map(|&(_, replicas)| replicas)
        .max()
        .unwrap_or_default();
    let pods_in_a_cell = most.div_ceil(BAR_CELLS).max(1);
    for &(load, replicas) in loads {
        let bar = paint(GOOD, "█".repeat(replicas.div_ceil(pods_in_a_cell) as usize));
        let mark = if load == goal {
            paint(STRONG, "← goal")
        } else {
            String::new()
        };
        table.push([load_text(load), replicas.to_string(), bar, mark]);
    }
    table
}

fn memory_table(containers: &[(String, Vec<u64>)]) -> Table<3> {
    let mut table = Table::new([
        ("container", Left),
        ("recommended memory", Right),
        ("request", Right),
    ]);
    for (name, requests) in containers {
        for (row, (wanted, &request)) in MEBIBYTES
            .iter()
            .map(|wanted| wanted << 20)
            .zip(requests)
            .enumerate()
        {
            let name = if row == 0 { plain(name) } else { String::new() };
            let style = if request == wanted { FAINT } else { STRONG };
            table.push([name, memory(wanted), paint(style, memory(request))]);
        }
    }
    table
}
