//! Exported Python and SQL are run, in Python and its SQLite, and must equal the command's predictions.

use super::*;
use lifeboat::random::{Random, Stream};

const RUN_BOTH: &str = r#"
import csv, json, sqlite3
from rule import predict
header, *rows = csv.reader(open("test.csv", newline="", encoding="utf-8"))
db = sqlite3.connect(":memory:")
db.execute("CREATE TABLE t (%s)" % ", ".join('"%s"' % name.replace('"', '""') for name in header))
db.executemany("INSERT INTO t VALUES (%s)" % ", ".join("?" * len(header)), rows)
sql = [label for (label,) in db.execute("SELECT %s FROM t" % open("rule.sql", newline="", encoding="utf-8").read())]
print(json.dumps([[predict(dict(zip(header, row))) for row in rows], sql]))
"#;

fn check(folder: &Folder, options: &str) {
    folder.text(&format!("train train.csv test.csv {options} -o model"));
    folder.text("export model --to python -o rule.py");
    let has_sql = folder.run("export model --to sql -o rule.sql").status.success();
    if !has_sql {
        assert!(folder.refusal("export model --to sql").contains("Cut"));
        folder.write("rule.sql", "NULL");
    }
    let output = Command::new("python3").args(["-B", "-c", RUN_BOTH]).current_dir(&folder.0).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let ours: Value = folder.json("apply model test.csv --verbatim")["rows"]
        .as_array()
        .unwrap()
        .iter()
        .map(|row| row[1].clone())
        .collect();
    assert!(ours.as_array().unwrap().iter().any(|label| *label != ours[0]));
    let theirs: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert!(
        theirs[0] == ours && (!has_sql || theirs[1] == ours),
        "{options}: {:?}",
        [0, 1].map(|at| theirs[at] == ours)
    );
}

#[test]
fn on_titanic() {
    for options in [
        "article-rule",
        "article-rule --strategy restarts",
        "article-rule --seed 2",
        "scorecard",
        "scorecard --threshold 0.3",
    ] {
        check(&Folder::new(), &format!("--model {options}"));
    }
}

#[test]
fn derived_columns_are_made_by_the_code() {
    let steps = [
        ("Age", r#"["Age"],"step":{"bins":{"edges":[-1,16.5,32],"whole":true}}"#, "number"),
        ("New", r#"["SibSp","Parch"],"step":{"sum":1}"#, "number"),
        ("New", r#"["Fare","Age"],"step":"difference""#, "number"),
        ("New", r#"["Fare","Parch"],"step":"ratio""#, "number"),
        ("New", r#"["Name"],"step":"length""#, "number"),
        ("New", r#"["Cabin"],"step":"present""#, "number"),
        ("New", r#"["Pclass"],"step":{"equals":"1.0"}"#, "number"),
        ("New", r#"["Sex"],"step":{"equals":"MALE"}"#, "number"),
        ("New", r#"["Embarked"],"step":{"regroup":{"groups":[["c","fr"]],"other":"uk"}}"#, "category"),
        ("Cut", r#"["Name"],"step":{"between":{"start":",","end":"."}}"#, "category"),
        ("Cut", r#"["Name"],"step":{"piece":{"delimiter":" ","index":2}}"#, "category"),
    ];
    for (name, step, role) in steps {
        let folder = Folder::new();
        folder.write("recipe.json", format!(r#"{{"columns":[{{"name":"{name}","from":{step}}}],"only":["{name}"]}}"#));
        check(
            &folder,
            &format!(
                "--model scorecard --objective balanced-accuracy --evaluations 300 --recipe recipe.json --role {name}={role}"
            ),
        );
    }
}

#[test]
fn yes_and_no_may_be_stored_as_numbers() {
    let folder = Folder::new();
    folder.write("train.csv", format!("asleep,label\n{}", "True,a\nFalse,b\n".repeat(20)));
    folder.write("test.csv", "asleep\n1\n0\nTrue\n");
    check(&folder, "--model scorecard --evaluations 100");
}

#[test]
fn with_hostile_names_dates_gaps_and_three_classes() {
    let names = ["x\"; DROP TABLE t; --", "it's \\ \"\"\"\nimport os", "points", "Émile {0}"];
    let kinds = ["a'); --", "\\\"] + 1 #", "ÉCOLE\u{2028}ß", ""];
    let mut random = Random::new(1, Stream::Sample);
    let folder = Folder::new();
    for (file, width) in [("train.csv", 4), ("test.csv", 3)] {
        let mut writer = csv::Writer::from_writer(Vec::new());
        writer.write_record(&names[..width]).unwrap();
        for _ in 0..600 {
            let (size, kind, day) = (random.below(12), random.below(4), 1 + random.below(28));
            let label = ["no'pe", "\"y\\", "=3"][(usize::from(size > 6) + kind % 2 + usize::from(day > 20)).min(2)];
            let size = if size == 0 { "NA".to_owned() } else { format!("{}", size as f64 / 4.0 - 1.0) };
            writer.write_record(&[&size, kinds[kind], &format!("2024-02-{day:02}"), label][..width]).unwrap();
        }
        folder.write(file, writer.into_inner().unwrap());
    }
    for seed in 1..4 {
        check(&folder, &format!("--model scorecard --lines 12 --price 0.1 --evaluations 400 --seed {seed}"));
    }
}
