//! `crowd`.

use serde_json::{Value, json};

use crate::support::Folder;

struct Row {
    position: [f64; 3],
    state: String,
}

/// Runs the agents on `ell.wm`, and gives the answer and each agent's rows of the trace.
fn walk(folder: &Folder, agents: &Value, flags: &str) -> (Value, Vec<Vec<Row>>) {
    folder.write("agents.json", agents.to_string());
    let answer = folder.json(&format!("crowd ell.wm agents.json --trace trace.csv {flags}"));
    let text = String::from_utf8(folder.read("trace.csv")).unwrap();
    assert_eq!(text.lines().next(), Some("tick,agent,x,y,z,state"));
    let mut tracks: Vec<Vec<Row>> = agents.as_array().unwrap().iter().map(|_| Vec::new()).collect();
    for (index, line) in text.lines().skip(1).enumerate() {
        let (tick, agent, cells) = (index / tracks.len(), index % tracks.len(), line.split(',').collect::<Vec<_>>());
        assert_eq!(cells[..2], [tick.to_string(), agent.to_string()]);
        tracks[agent].push(Row { position: [2, 3, 4].map(|at| cells[at].parse().unwrap()), state: cells[5].into() });
    }
    (answer, tracks)
}

fn distance(row: &Row, [x, z]: [f64; 2]) -> f64 {
    ((row.position[0] - x) * (row.position[0] - x) + (row.position[2] - z) * (row.position[2] - z)).sqrt()
}

#[test]
fn the_trace_has_every_agent_at_every_tick_and_the_answer_counts_the_states() {
    let agents =
        json!([{"at": [1, 0, 9], "to": [9, 0, 1]}, {"at": [1, 0, 1]}, {"at": [-8.5, 0, 0.5], "to": [1, 0, 1]}]);
    let (answer, tracks) = walk(&Folder::with_mesh(), &agents, "--seconds 8.3 --rate 10");
    let fields = ["agents", "arrived", "idle", "no_path", "moving", "ticks", "seconds"];
    assert_eq!(json!(fields.map(|field| &answer[field])), json!([3, 1, 1, 1, 0, 83, 8.3]));
    assert!(tracks.iter().all(|track| track.len() == 84));
    assert_eq!([0, 1, 83].map(|tick| &*tracks[0][tick].state), ["pending", "moving", "arrived"]);
    assert!(distance(&tracks[0][0], [1.0, 9.0]) < 1e-6 && distance(&tracks[0][83], [9.0, 1.0]) < 0.2);
    assert_eq!((&*tracks[1][83].state, &*tracks[2][83].state), ("idle", "no_path"));
}

#[test]
fn each_setting_reaches_its_agent() {
    let folder = Folder::with_mesh();
    folder.write("edits.json", r#"[{"area": {"id": 2, "box": [[6, -1, -1], [7, 1, 5]]}}]"#);
    folder.text("edit ell.wm edits.json -o ell.wm");
    for (mut agent, end, state) in [
        (json!({}), [9.0, 2.0], "arrived"),
        (json!({"speed": 0.5, "acceleration": 1000}), [4.0, 2.0], "moving"),
        (json!({"acceleration": 0.1}), [2.8, 2.0], "moving"),
        (json!({"stopping_distance": 3}), [6.0, 2.0], "arrived"),
        (json!({"paused": true}), [1.0, 2.0], "moving"),
        (json!({"filter": {"avoid": [2], "cost": {"2": 3}}}), [1.0, 2.0], "no_path"),
        (json!({"filter": {"avoid": [2]}, "partial": true}), [6.0, 2.0], "no_path"),
        (json!({"fit": true, "radius": 1.8}), [8.2, 2.0], "arrived"),
    ] {
        (agent["at"], agent["to"]) = (json!([1, 0, 2]), json!([9, 0, 2]));
        let (_, tracks) = walk(&folder, &json!([agent]), "--seconds 6");
        let last = tracks[0].last().unwrap();
        assert!(distance(last, end) < 0.5 && last.state == state, "{agent}: {:?} {}", last.position, last.state);
    }
}

#[test]
fn agents_without_avoidance_walk_through_each_other() {
    let nearest = |avoidance: &str| {
        let agent = |from, to| json!({"at": [from, 0, 2], "to": [to, 0, 2], "avoidance": avoidance});
        let (_, tracks) = walk(&Folder::with_mesh(), &json!([agent(1, 9), agent(9, 1)]), "--seconds 5");
        let gaps = tracks[0].iter().zip(&tracks[1]).map(|(a, b)| distance(a, [b.position[0], b.position[2]]));
        gaps.fold(f64::INFINITY, f64::min)
    };
    assert!(nearest("none") < 0.1 && nearest("orca") > 0.75);
}

#[test]
fn patrols_go_round_or_back_and_followers_catch_up() {
    let folder = Folder::with_mesh();
    let points = [[1.0, 1.0], [3.0, 1.0], [3.0, 3.0]];
    for (back_and_forth, expected) in [(false, [0, 1, 2, 0, 1]), (true, [0, 1, 2, 1, 0])] {
        let patrol = points.map(|[x, z]| [x, 0.0, z]);
        let agents = json!([{"at": patrol[0], "patrol": patrol, "back_and_forth": back_and_forth}]);
        let (_, tracks) = walk(&folder, &agents, "--seconds 10");
        let near = |row| points.iter().position(|&point| distance(row, point) < 0.6);
        let mut visits: Vec<_> = tracks[0].iter().filter_map(near).collect();
        visits.dedup();
        assert_eq!(visits[..5], expected);
    }
    let agents = json!([{"at": [1, 0, 9], "follow": 1}, {"at": [1, 0, 1], "to": [9, 0, 1]}]);
    let (_, tracks) = walk(&folder, &agents, "--seconds 12");
    assert!(distance(tracks[0].last().unwrap(), [9.0, 1.0]) < 2.0);
}

#[test]
fn the_trace_does_not_depend_on_the_threads() {
    let folder = Folder::with_mesh();
    let agent =
        |n: i32| json!({"at": [f64::from(n % 20) / 5.0, 0, f64::from(n / 20) / 2.0], "to": [9, 0, 2], "radius": 0.08});
    folder.write("agents.json", Value::from_iter((0..400).map(agent)).to_string());
    let [one, three] = [1, 3].map(|threads| {
        folder.text(&format!("crowd ell.wm agents.json --seconds 1 --threads {threads} --trace trace.csv"));
        folder.read("trace.csv")
    });
    assert!(one == three);
}

#[test]
fn those_with_one_group_and_one_goal_take_up_a_formation() {
    let member = |z: f64, group: u32, to: [f64; 3]| json!({"at": [1, 0, z], "to": to, "group": group, "radius": 0.2});
    let mut agents =
        [member(1.0, 1, [8.0, 0.0, 2.0]), member(2.0, 1, [8.0, 0.0, 2.0]), member(8.0, 1, [2.0, 0.0, 6.0])];
    (agents[0]["formation"], agents[1]["spacing"], agents[1]["goal_facing"]) =
        (json!("column"), json!(2), json!([1, 0, 0]));
    let folder = Folder::with_mesh();
    let (_, tracks) = walk(&folder, &json!(agents), "--seconds 10");
    for place in [[7.0, 2.0], [9.0, 2.0], [2.0, 6.0]] {
        assert!(tracks.iter().any(|track| distance(&track[300], place) < 0.1 && track[300].state == "arrived"));
    }
    agents[0]["spacing"] = json!(3);
    folder.write("agents.json", json!(agents).to_string());
    folder.refuses("crowd ell.wm agents.json --seconds 1", 1, "agent 1: its `spacing` is not");
}

#[test]
fn it_measures_flows_and_densities() {
    let people = [1, 2, 3].map(|x| json!({"at": [x, 0, 2], "to": [x + 6, 0, 2], "pedestrian": true}));
    let (folder, flags) = (Folder::with_mesh(), "--seconds 8 --flow 5,0,0:5,0,4 --density 0,0,0:10,0,0:10,0,4:0,0,4");
    let (answer, _) = walk(&folder, &json!(people), flags);
    assert_eq!((&answer["flows"][0]["count"], &answer["densities"][0]["peak"]), (&json!(3), &json!(0.075)));
    assert!((0.8..1.4).contains(&answer["flows"][0]["flow"].as_f64().unwrap()), "{answer}");
    assert!(folder.text(&format!("crowd ell.wm agents.json {flags}")).contains("Line 0: 3 crossed"));
    folder.refuses("crowd ell.wm agents.json --seconds 1 --flow 1,0,1:1,0,1", 1, "change --flow");
}

#[test]
fn a_wrong_agent_is_named_with_its_line_and_the_cause() {
    let folder = Folder::with_mesh();
    folder.write("trace.csv", "older");
    for (agent, cause) in [
        (r#"{"at": [1,0,1], "sped": 2}"#, "unknown field `sped`"),
        (r#"{"at": [1,0,1], "at": [1,0,1]}"#, "duplicate field `at`"),
        (r#"{"to": [1,0,1]}"#, "missing field `at`"),
        (r#"{"at": [1,0]}"#, "`at`: invalid length 2"),
        (r#"{"at": [1,0,1], "speed": "2"}"#, "`speed`: invalid type"),
        (r#"{"at": [1,0,1], "radius": -1}"#, "radius is -1.0"),
        (r#"{"at": [1,0,1], "repulsion_blend": 2}"#, "repulsion_blend is 2.0"),
        (r#"{"at": [1,0,1], "avoidance": "rvo"}"#, "`avoidance`: unknown choice `rvo`"),
        (r#"{"at": [1,0,1], "filter": {"avoids": [1]}}"#, "`filter`: unknown field `avoids`"),
        (r#"{"at": [1,0,1], "follow": 1}"#, "follow is 1"),
        (r#"{"at": [1,0,1], "follow": 2}"#, "follow is 2"),
        (r#"{"at": [1,0,1], "follow": 0, "to": [2,0,2]}"#, "give only one"),
        (r#"{"at": [1,0,1], "patrol": [[2,0,2]]}"#, "a `patrol` needs two"),
        (r#"{"at": [1,0,1], "back_and_forth": true}"#, "`back_and_forth` needs"),
        (r#"{"at": [1,0,1], "turn_radius": -1}"#, "turn_radius is -1.0"),
        (r#"{"at": [1,0,1], "reverse": false}"#, "`reverse` needs a `turn_radius`"),
        (r#"{"at": [1,0,1], "goal_facing": [1,0,0]}"#, "a `goal_facing` needs somewhere to go"),
        (r#"{"at": [1,0,1], "formation": "line"}"#, "`formation` needs a `group`"),
        (r#"{"at": [1,0,1], "group": 1, "formation": "ring"}"#, "`formation`: unknown choice `ring`"),
        (r#"{"at": [1,0,1], "group": 1, "spacing": 0}"#, "spacing is 0.0"),
        (r#"{"at": [1,0,1], "group": 1, "formation": "box", "slot": [0,0]}"#, "a group whose members have a `slot`"),
        ("[1,0,1]", "an agent must be an object"),
    ] {
        folder.write("agents.json", format!("[{{\"at\": [2,0,2]}},\n{agent}]"));
        let message = format!("agents.json:2: agent 1: {cause}");
        folder.refuses("crowd ell.wm agents.json --seconds 1 --trace trace.csv", 1, &message);
    }
    assert_eq!(folder.read("trace.csv"), b"older");
}

#[test]
fn a_run_without_end_is_refused_at_once() {
    let folder = Folder::with_mesh();
    folder.write("agents.json", json!(vec![json!({"at": [1, 0, 1]}); 20]).to_string());
    for (flags, named) in [
        ("--seconds 1e300", "lower --seconds"),
        ("--seconds -1", "change --seconds"),
        ("--seconds nan", "change --seconds"),
        ("--seconds 1 --rate 0", "change --rate"),
        ("--seconds 1 --rate inf", "change --rate"),
        ("--seconds 1 --threads 99999", "change --threads"),
        ("--seconds 300000 --trace trace.csv", "leave out --trace"),
        ("--seconds 1 --trace agents.json", "would replace the input"),
    ] {
        folder.refuses(&format!("crowd ell.wm agents.json {flags}"), 1, named);
    }
}

#[test]
fn a_picture_is_an_animation_or_the_last_frame() {
    let folder = Folder::with_mesh();
    folder.write("agents.json", json!([{"at": [1, 0, 9], "to": [9, 0, 1]}, {"at": [1, 0, 1]}]).to_string());
    let run = "crowd ell.wm agents.json --seconds 7";
    folder.text(&format!("{run} --picture walk.svg --size 300 --level ell.obj"));
    let svg = String::from_utf8(folder.read("walk.svg")).unwrap();
    assert!(svg.contains(r#"width="300""#) && svg.contains(r#"dur="8s""#) && svg.matches("<circle").count() == 2);
    folder.text(&format!("{run} --picture walk.png"));
    assert!(folder.read("walk.png").starts_with(b"\x89PNG"));

    folder.refuses(&format!("{run} --picture walk.gif"), 2, ".png or .svg");
    folder.refuses(&format!("{run} --size 300"), 2, "need --picture");
    folder.refuses(&format!("{run} --picture walk.svg --size 3 --trace trace.csv"), 1, "change --size");
    assert!(!folder.path("trace.csv").exists());
}

#[test]
fn edits_come_at_their_times_and_the_blocked_are_counted() {
    let folder = Folder::with_mesh();
    let gate = json!({"obstacle": {"name": "gate", "box": [[6, -1, -1], [7, 1, 5]]}});
    folder.write(
        "edits.json",
        json!([{"second": 2, "steps": [{"remove": "gate"}]}, {"second": 0, "steps": [gate]}]).to_string(),
    );
    let agents = json!([{"at": [1, 0, 2], "to_any": [[9, 0, 2], [9, 0, 1]], "urgent": true}, {"at": [1, 0, 9], "path": [[1, 0, 6], [3, 0, 9]]}]);
    let (answer, tracks) = walk(&folder, &agents, "--seconds 8 --rate 10 --edits edits.json");
    assert_eq!([1, 20, 21, 80].map(|tick| &*tracks[0][tick].state), ["no_path", "no_path", "moving", "arrived"]);
    assert!(tracks[1].iter().any(|row| distance(row, [1.0, 6.0]) < 0.5) && answer["blocked"] == 0);

    let agents =
        json!([{"at": [1, 0, 2], "to": [9.9, 0, 2]}, {"at": [6, 0, 2], "radius": 2.5, "fit": false, "paused": true}]);
    assert_eq!(walk(&folder, &agents, "--seconds 8").0["blocked"], 1);
}

#[test]
fn a_wrong_edit_is_named_with_its_line() {
    let folder = Folder::with_mesh();
    folder.write("agents.json", "[]");
    for (edit, cause) in [
        (r#"{"second": -1, "steps": []}"#, "`second` is -1"),
        (r#"{"second": 1, "steps": {}}"#, "`steps` must be a list"),
        (r#"{"second": 1, "steps": [{"remov": 1}]}"#, "step 1: unknown step"),
        (r#"{"second": 1, "steps": [{"remove": "gate"}]}"#, "gate"),
    ] {
        folder.write("edits.json", format!("[\n{edit}]"));
        let run = "crowd ell.wm agents.json --seconds 2 --edits edits.json";
        ["edits.json:2: edit 1: ", cause].into_iter().for_each(|named| folder.refuses(run, 1, named));
    }
}
