//! The two articles' Titanic columns, as recipes of general steps.

use super::{Derived, Recipe, Step};

pub const TARGET: &str = "Survived";

fn names(list: &str) -> Vec<String> {
    list.split(' ').map(str::to_owned).collect()
}

fn derived(name: &str, from: &str, step: Step) -> Derived {
    Derived { name: name.to_owned(), from: names(from), step }
}

/// `groups` lists `old=new` pairs.
fn regroup(name: &str, groups: &str, other: &str) -> Derived {
    let pairs = groups.split(' ').filter_map(|pair| pair.split_once('='));
    let groups = pairs.map(|(old, new)| (old.to_owned(), new.to_owned())).collect();
    derived(name, name, Step::Regroup { groups, other: other.to_owned() })
}

fn sex() -> Derived {
    regroup("Sex", "female=0 f=0 woman=0 女=0 女性=0 male=1 m=1 man=1 男=1 男性=1", "")
}

/// The four columns that the first article's rule reads.
pub fn rule() -> Recipe {
    Recipe { columns: vec![sex()], only: names("Pclass Sex Age Fare"), fill: Vec::new() }
}

/// The second article's eleven features.
pub fn stack() -> Recipe {
    let columns = vec![
        sex(),
        derived("Age", "Age", Step::Bins { edges: vec![16.0, 32.0, 48.0, 64.0], whole: true }),
        derived("Fare", "Fare", Step::Bins { edges: vec![7.91, 14.454, 31.0], whole: false }),
        regroup("Embarked", "=0 NA=0 S=0 C=1 Q=2", ""),
        derived("Name_length", "Name", Step::Length),
        derived("Has_Cabin", "Cabin", Step::Present),
        derived("FamilySize", "SibSp Parch", Step::Sum(1.0)),
        derived("IsAlone", "FamilySize", Step::Equals("1".to_owned())),
        derived("Title", "Name", Step::Between { start: " ".to_owned(), end: ".".to_owned() }),
        regroup("Title", "Mr=1 Miss=2 Mlle=2 Ms=2 Mrs=3 Mme=3 Master=4", "5"),
    ];
    let only = names("Pclass Sex Age Parch Fare Embarked Name_length Has_Cabin FamilySize IsAlone Title");
    Recipe { columns, only, fill: names("Age Fare") }
}
