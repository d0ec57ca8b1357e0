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
        .init_resource::<NewsForPage>()
        .add_message::<ActionRequest>()
        .add_observer(leave_out_icons)
        .add_systems(
            Update,
            take_requests.in_set(Frame::Listen).run_if(is_listening),
        )
        .add_systems(
            Update,
            (
                announce.run_if(in_state(Screen::Playing).and_then(has_news)),
                describe_page,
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

/// What has happened while a page is open. A reader says a new page's description, so the page is made afresh with this.
#[derive(Resource, Default)]
struct NewsForPage(Option<String>);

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
    mut news: ResMut<NewsForPage>,
    menus: Res<Menus>,
    content: Res<Content>,
    shown: Option<Single<(Entity, &PageNode, Option<&Children>)>>,
) {
    let open = menus
        .top()
        .and_then(|open| Some((open.cursor, open.menu()?)));
    let news = news.0.take_if(|_| open.is_some() || menus.top().is_none());
    if !menus.is_changed() && news.is_none() && shown.is_some() == open.is_some() {
        return;
    }
    let Some((cursor, menu)) = open else {
        if let Some(page) = shown {
            commands.entity(page.0).despawn();
            // It may already have gone on to this turn's news.
            if focus.get().is_some_and(|it| {
                it == page.0 || page.2.is_some_and(|entries| entries.contains(&it))
            }) {
                focus.clear();
            }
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
    // A shop's page says what was last bought by itself.
    let news = news.filter(|it| !intro.contains(it));
    // If only the cursor has moved, only the focus does.
    if let Some((page, _, entries)) = shown
        .as_deref()
        .filter(|it| it.1.0 == words && news.is_none())
    {
        let entry = entries.and_then(|it| it.get(cursor));
        return focus.set(*entry.unwrap_or(page), FocusCause::Navigated);
    }
    shown
        .into_iter()
        .for_each(|it| commands.entity(it.0).despawn());
    let intro = news.into_iter().chain([intro]).join("\n");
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
        world.resource_mut::<NewsForPage>().0 = Some(news);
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
