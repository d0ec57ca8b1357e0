//! What the window tells a screen reader.

use accesskit::{Action, Live, NodeId, Role, TreeId};
use bevy::{
    a11y::{AccessibilityNode, AccessibilityRequested, ActionRequest},
    prelude::{KeyCode::*, *},
};
use bevy_input_focus::InputFocus;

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
    assert_eq!(focused(&screen), None);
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
fn each_message_is_announced_once_with_who_is_near() {
    let mut screen = listening(
        r#"map: ["@..a"], creatures: {'a': (kind: "training_dummy")}, player: (spells: ["shock"])"#,
    );
    let world = screen.type_in("e").press(&[ArrowRight]).app.world_mut();
    let mut nodes = world.query::<&AccessibilityNode>();
    let said = Vec::from_iter(
        nodes
            .iter(world)
            .filter(|it| it.live() == Some(Live::Polite))
            .filter_map(|it| it.value()),
    )
    .join(" ");
    assert_eq!(said.matches("You embrace").count(), 1, "{said}");
    assert!(said.contains("Training dummy, 2 east"), "{said}");
}
