//! `get_weather`, offline and against a stand-in for wttr.in.

use serde_json::{Value, json};
use wiremock::matchers::{any, path, query_param};
use wiremock::{Mock, MockServer, ResponseTemplate};

use super::{Server, text};

fn report() -> Value {
    json!({
        "current_condition":
            [{"temp_C": "-3", "humidity": "80", "weatherDesc": [{"value": "Light snow "}]}],
        "nearest_area": [{"areaName": [{"value": "Oslo"}], "country": [{"value": "Norway"}]}],
        "weather": [{"hourly": []}],
    })
}

fn answer(status: u16, body: impl ToString) -> ResponseTemplate {
    ResponseTemplate::new(status).set_body_string(body.to_string())
}

#[test]
fn offline_cities_go_by_any_of_their_names() {
    let mut server = Server::offline();
    for (asked, city) in [
        (" bombay ", "Mumbai"),
        ("Mumbai, India", "Mumbai"),
        ("BANGALORE,IN", "Bengaluru"),
        ("New Delhi", "Delhi"),
        ("Madras, Tamil Nadu, India", "Chennai"),
    ] {
        let weather = server.data("get_weather", json!({"city": asked}));
        assert_eq!([&weather["city"], &weather["source"]], [city, "fixed sample"]);
    }
    for asked in ["Paris", "Delhi, Ontario", "Mumbai, Delhi", "India", " "] {
        let message = server.refusal("get_weather", json!({"city": asked}));
        assert!(message.ends_with("name one of Bengaluru, Mumbai, Delhi, Chennai"), "{message}");
    }
}

#[tokio::test]
async fn a_live_report_is_cut_down_to_a_few_fields_wrapped_or_not() {
    let service = MockServer::start().await;
    let mut server = Server::live(&service.uri());
    for (city, segment, body) in [
        ("Oslo", "/Oslo", report()),
        ("a/b ø?x#y", "/a%2Fb%20%C3%B8%3Fx%23y", json!({"data": report()})),
    ] {
        let asked = Mock::given(path(segment)).and(query_param("format", "j1"));
        asked.respond_with(answer(200, body)).mount(&service).await;
        assert_eq!(
            server.data("get_weather", json!({"city": city})),
            json!({"city": city, "temp_c": -3, "humidity_pct": 80, "conditions": "Light snow",
                   "source": "wttr.in", "observed_at": "Oslo, Norway"})
        );
    }
}

#[tokio::test]
async fn what_is_no_place_is_never_sent_and_an_unknown_place_is_the_callers_mistake() {
    let service = MockServer::start().await;
    Mock::given(any()).respond_with(answer(404, report())).expect(1).mount(&service).await;
    let mut server = Server::live(&service.uri());
    for city in ["  ", ".", "..", "/", ":help", "@example.test"] {
        let message = server.refusal("get_weather", json!({"city": city}));
        assert!(message.ends_with("is not the name of a city"), "{message}");
    }
    let message = server.refusal("get_weather", json!({"city": "Xyzzy"}));
    assert_eq!(message, "the weather service does not know \"Xyzzy\"");
}

#[tokio::test]
async fn a_failing_service_is_marked_unavailable_and_never_replaced_by_fixed_data() {
    let service = MockServer::start().await;
    let mut server = Server::live(&service.uri());
    for response in [
        answer(200, "Sorry, we are out of queries"),
        answer(200, json!({"current_condition": []})),
        answer(200, " ".repeat(1_000_001) + &report().to_string()),
        answer(404, "Unknown location; please try ~19.07,72.87"),
        answer(503, report()),
        answer(302, "").insert_header("location", "/elsewhere"),
    ] {
        let _once =
            Mock::given(any()).respond_with(response).expect(1).mount_as_scoped(&service).await;
        assert_unavailable(&mut server);
    }
}

#[test]
fn a_dropped_connection_is_marked_unavailable() {
    let service = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let mut server = Server::live(&format!("http://{}", service.local_addr().unwrap()));
    std::thread::spawn(move || drop(service.accept()));
    assert_unavailable(&mut server);
}

#[track_caller]
fn assert_unavailable(server: &mut Server) {
    let result = server.call("get_weather", json!({"city": "Mumbai"}));
    assert_eq!(result["isError"], true, "{result}");
    assert_eq!(result["_meta"], json!({"callgauge/unavailable": true}), "{result}");
    assert!(text(&result).starts_with("the weather service is unavailable: "), "{result}");
}
