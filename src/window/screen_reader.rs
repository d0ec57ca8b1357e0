//! What a screen reader is told, through AccessKit: the open page with its entries, and the log with
//! what has changed round the character. These nodes are apart from those that are drawn, which are
//! made afresh too often for a reader to keep its place.

use accesskit::{Action, Node, Role};
use bevy::{
    a11y::{AccessibilityNode, AccessibilityRequested, ActionRequest},
    prelude::*,
};
use bevy_input_focus::{FocusCause, InputFocus};
use itertools::Itertools;

use super::underway::Underway;
use crate::{
    content::{Content, text},
    engine::view::{Card, Log, consult},
    play::narration::{Narrator, spoken},
    widgets::{Frame, Input, Inputs, Menus, RunMoved, Screen},
};

/// The log keeps this many announcements, for a reader to go back over.
const KEPT: usize = 30;

pub fn plugin(app: &mut App) {
    let is_listening = |it: Res<AccessibilityRequested>| it.get();
    let has_news = resource_changed::<RunMoved>
        .or_eager(resource_changed::<Underway>)
        .or_eager(resource_changed::<Log>);
    app.init_resource::<InputFocus>()
        .add_message::<ActionRequest>()
        .add_observer(leave_out_icons)
        .add_systems(
            Update,
            take_requests.in_set(Frame::Listen).run_if(is_listening),
        )
        .add_systems(
            Update,
            (
                describe_page,
                drop_heard_news,
                announce.run_if(in_state(Screen::Playing).and_then(has_news)),
            )
                .chain()
                .in_set(Frame::Decorate)
                .distributive_run_if(is_listening),
        );
}

/// Bevy would tell of each icon as a picture with no name.
fn leave_out_icons(
    add: On<Add, AccessibilityNode>,
    mut commands: Commands,
    icons: Query<(), With<ImageNode>>,
) {
    if icons.contains(add.entity) {
        commands
            .entity(add.entity)
            .try_remove::<AccessibilityNode>();
    }
}

/// The node of the open page, and what it and its entries said when it was made.
#[derive(Component)]
struct PageNode(Vec<String>);

#[derive(Component)]
struct EntryNode(usize);

#[derive(Component)]
struct LogNode;

fn node(role: Role, label: &str, description: &str) -> Node {
    let mut node = Node::new(role);
    node.set_label(label);
    if !description.is_empty() {
        node.set_description(description);
    }
    node
}

fn describe_page(
    mut commands: Commands,
    mut focus: ResMut<InputFocus>,
    menus: Res<Menus>,
    content: Res<Content>,
    shown: Option<Single<(Entity, &PageNode, Option<&Children>)>>,
) {
    let open = menus
        .top()
        .and_then(|open| Some((open.cursor, open.menu()?)));
    if !menus.is_changed() && shown.is_some() == open.is_some() {
        return;
    }
    let Some((cursor, menu)) = open else {
        if let Some(page) = shown {
            commands.entity(page.0).despawn();
            focus.clear();
        }
        return;
    };
    let say = |text: &str| spoken(content.language(), text);
    let read = |card: &Card| say(card.to_string().trim());
    let legend = menu
        .legend
        .iter()
        .map(|(key, meaning)| format!("{key}: {meaning}"));
    let (title, intro) = (
        say(&menu.title),
        [read(&menu.intro)].into_iter().chain(legend).join("\n"),
    );
    let rows = menu
        .entries
        .iter()
        .map(|it| {
            (
                say(&it.in_words()),
                it.card.as_ref().map(read).unwrap_or_default(),
            )
        })
        .collect_vec();
    let words = [title.clone(), intro.clone()]
        .into_iter()
        .chain(rows.iter().map(|(label, card)| format!("{label}{card}")))
        .collect_vec();
    // If only the cursor has moved, only the focus does.
    if let Some((page, _, entries)) = shown.as_deref().filter(|it| it.1.0 == words) {
        let entry = entries.and_then(|it| it.get(cursor));
        return focus.set(*entry.unwrap_or(page), FocusCause::Navigated);
    }
    shown
        .into_iter()
        .for_each(|it| commands.entity(it.0).despawn());
    let page = commands
        .spawn((
            PageNode(words),
            AccessibilityNode(node(Role::Dialog, &title, &intro)),
        ))
        .id();
    focus.set(page, FocusCause::Navigated);
    for (row, ((label, card), entry)) in rows.iter().zip(&menu.entries).enumerate() {
        let mut node = node(Role::MenuItem, label, card);
        node.set_position_in_set(row + 1);
        node.set_size_of_set(rows.len());
        node.add_action(Action::Focus);
        entry
            .key
            .into_iter()
            .for_each(|it| node.set_keyboard_shortcut(it.to_string()));
        entry
            .choice
            .iter()
            .for_each(|_| node.add_action(Action::Click));
        let entry = commands
            .spawn((EntryNode(row), AccessibilityNode(node), ChildOf(page)))
            .id();
        if row == cursor {
            focus.set(entry, FocusCause::Navigated);
        }
    }
}

/// A reader can move to an entry, and choose it.
fn take_requests(
    mut requests: MessageReader<ActionRequest>,
    mut menus: ResMut<Menus>,
    mut inputs: ResMut<Inputs>,
    entries: Query<&EntryNode>,
) {
    for request in requests.read() {
        let Some(&EntryNode(row)) =
            Entity::try_from_bits(request.target_node.0).and_then(|it| entries.get(it).ok())
        else {
            continue;
        };
        menus.move_cursor_to(row);
        let choice = menus
            .top()
            .and_then(|it| it.menu()?.entries.get(row)?.choice.clone());
        if let (Action::Click, Some(choice)) = (request.action, choice) {
            inputs.push(Input::Choose(choice));
        }
    }
}

/// On an entry whose description begins with news: the description that it had before.
#[derive(Component)]
struct OwnDescription(String);

fn add_to_focused(world: &mut World, news: &str) -> Option<()> {
    let focused = world.resource::<InputFocus>().get()?;
    let mut entry = world.get_entity_mut(focused).ok()?;
    let own = match entry.take::<OwnDescription>() {
        Some(own) => own.0,
        None => entry
            .get::<AccessibilityNode>()?
            .description()
            .unwrap_or_default()
            .into(),
    };
    entry
        .get_mut::<AccessibilityNode>()?
        .set_description(format!("{news}\n{own}"));
    entry.insert(OwnDescription(own));
    Some(())
}

fn drop_heard_news(
    mut commands: Commands,
    focus: Res<InputFocus>,
    mut entries: Query<(Entity, &mut AccessibilityNode, &OwnDescription)>,
) {
    for (entry, mut node, own) in &mut entries {
        if focus.get() != Some(entry) {
            node.set_description(&*own.0);
            commands.entity(entry).remove::<OwnDescription>();
        }
    }
}

/// A walk or a rest is told of once, when it ends.
fn announce(world: &mut World, mut narrator: Local<Narrator>, mut has_travelled: Local<bool>) {
    if world.resource::<Underway>().0.is_some() {
        *has_travelled = true;
        return;
    }
    let mut lines = world
        .resource_mut::<Log>()
        .bypass_change_detection()
        .take_unread();
    lines.extend(
        consult(world, |it| {
            narrator.news(it, std::mem::take(&mut has_travelled))
        })
        .unwrap_or_default(),
    );
    if lines.is_empty() {
        return;
    }
    let content = world.resource::<Content>().clone();
    let news = spoken(content.language(), &lines.join(" "));
    let found = world
        .query_filtered::<Entity, With<LogNode>>()
        .iter(world)
        .next();
    let log = found.unwrap_or_else(|| {
        world
            .spawn((
                LogNode,
                AccessibilityNode(node(Role::Log, text!(content, "ending.messages"), "")),
            ))
            .id()
    });
    // A reader would add the name of most other roles to each message.
    let said = AccessibilityNode(node(Role::ListItem, &news, ""));
    let said = world.spawn((said, ChildOf(log))).id();
    // Every reader follows the focus, while some ignore a live region. An open page keeps the focus.
    if world.resource::<Menus>().top().is_some() {
        add_to_focused(world, &news);
    } else {
        world
            .resource_mut::<InputFocus>()
            .set(said, FocusCause::Navigated);
    }
    if let Some(&oldest) = world
        .get::<Children>(log)
        .filter(|it| it.len() > KEPT)
        .and_then(|it| it.first())
    {
        world.despawn(oldest);
    }
}
