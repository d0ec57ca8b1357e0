//! What the window tells a screen reader.

use accesskit::{Action, NodeId, Role, TreeId};
use bevy::{
    a11y::{AccessibilityNode, AccessibilityRequested, ActionRequest},
    prelude::{KeyCode::*, *},
};
use bevy_input_focus::InputFocus;

use sourcebound::prelude::{Action::Embrace, act};

use crate::screen::Screen;

fn listening(fields: &str) -> Screen {
    let mut screen = Screen::scene(fields);
    screen
        .app
        .world()
        .resource::<AccessibilityRequested>()
        .set(true);
    screen.settle();
    screen
}

fn focused(screen: &Screen) -> Option<(Entity, Role, String)> {
    let world = screen.app.world();
    let entity = world.resource::<InputFocus>().get()?;
    let node = world.get::<AccessibilityNode>(entity).unwrap();
    Some((entity, node.role(), node.label().unwrap().into()))
}

#[test]
fn the_focus_follows_a_menus_cursor_and_a_reader_can_choose_an_entry() {
    let mut screen = listening(r#"map: ["@."], player: (spells: ["shock", "magic_dart"])"#);

    let (_, role, first) = focused(screen.press(&[Escape])).unwrap();
    assert_eq!((role, &*first), (Role::MenuItem, "Resume"));
    let (entry, _, second) = focused(screen.press(&[ArrowDown])).unwrap();
    assert_eq!(second, "How to play");
    screen
        .app
        .world_mut()
        .write_message(ActionRequest(accesskit::ActionRequest {
            action: Action::Click,
            target_tree: TreeId::ROOT,
            target_node: NodeId(entry.to_bits()),
            data: None,
        }));
    assert_eq!(screen.settle().get("page"), "Help");
    assert_eq!(focused(screen.press(&[Escape, Escape])), None);
}

#[test]
fn the_focus_goes_to_the_news_of_each_turn_and_no_message_is_told_twice() {
    let mut screen = listening(
        r#"map: ["@..a"], creatures: {'a': (kind: "training_dummy")}, player: (spells: ["shock"])"#,
    );
    let (_, role, said) = focused(screen.type_in("e")).unwrap();
    assert!(
        role == Role::ListItem && said.contains("You embrace"),
        "{said}"
    );
    let (.., said) = focused(screen.press(&[ArrowRight])).unwrap();
    assert!(
        said.contains("Training dummy, 2 east") && !said.contains("You embrace"),
        "{said}"
    );
    let world = screen.app.world_mut();
    let mut nodes = world.query::<&AccessibilityNode>();
    assert!(
        nodes
            .iter(world)
            .all(|it| it.live().is_none() && it.role() != Role::Image)
    );
}

#[test]
fn news_is_announced_without_taking_the_focus_from_an_open_page() {
    let mut screen = listening(r#"map: ["@."], player: (spells: ["shock"])"#);
    act(screen.press(&[Escape]).app.world_mut(), Embrace);
    assert_eq!(focused(screen.settle()).unwrap().2, "Resume");
    let entry = focused(&screen).unwrap().0;
    let world = screen.app.world();
    let page = world.get::<AccessibilityNode>(world.get::<ChildOf>(entry).unwrap().parent());
    assert!(page.unwrap().description().unwrap().contains("You embrace"));
    let after = focused(screen.press(&[ArrowDown, ArrowUp])).unwrap().0;
    assert_eq!(after, entry, "a new page would be read out again");
}

#[test]
fn the_news_of_a_choice_that_closes_its_page_has_the_focus() {
    let mut screen = listening(r#"map: ["@."], player: (items: ["sword"])"#);
    let (.., said) = focused(screen.type_in("i").type_in("a").type_in("d")).unwrap();
    assert!(said.contains("You drop"), "{said}");
}
