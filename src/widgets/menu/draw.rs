//! Draws the page on top of the stack.

use bevy::{
    math::Vec2,
    prelude::{default, *},
};

use crate::{
    content::{Order, Tone, say, text},
    widgets::{
        Alternative, Choice, Entry, Kit, MainWindow, Menu, Menus, OnPress, OpenPage, PageStyle,
        Screen, Scrolls, Type, colour, column, rest_of_row, row,
    },
};

/// Longer columns than this have smaller rows.
const ROOMY_COLUMN: usize = 7;

/// The page that explains the words of the others.
pub const WORDS_PAGE: &str = "Words";

#[derive(Component)]
pub struct MenuRoot;

/// The entry of the open menu that this node shows. Pointing at it moves the cursor there.
#[derive(Component)]
pub struct MenuRow(pub usize);

pub(super) fn draw(
    mut commands: Commands,
    menus: Res<Menus>,
    kit: Res<Kit>,
    screen: Res<State<Screen>>,
    old: Query<Entity, With<MenuRoot>>,
    window: MainWindow,
    scale: Res<UiScale>,
) {
    old.iter().for_each(|root| commands.entity(root).despawn());
    let Some(
        open @ OpenPage {
            menu: Some(menu), ..
        },
    ) = menus.top()
    else {
        return;
    };
    let void = colour(kit.theme.surface.void);
    let whole = Node {
        position_type: PositionType::Absolute,
        width: percent(100),
        height: percent(100),
        ..column(px(0))
    };
    let mut root = commands.spawn((MenuRoot, GlobalZIndex(1)));
    if open.page.style == PageStyle::Banner {
        let shades = [(0.97, 22.0), (0.0, 52.0)]
            .map(|(opacity, at)| ColorStop::percent(void.with_alpha(opacity), at));
        let node = Node {
            justify_content: JustifyContent::Center,
            padding: UiRect::left(percent(5)),
            ..whole
        };
        root.insert((
            node,
            BackgroundGradient::from(LinearGradient::to_right(shades.into())),
        ));
        root.with_children(|root| title_page(root, &kit, open, menu));
    } else {
        // Pages hang from the top, so that rows stay under the pointer as the card below them changes.
        let drop = if open.page.style == PageStyle::Dialog {
            12
        } else {
            4
        };
        let node = Node {
            align_items: AlignItems::Center,
            padding: UiRect::top(vh(drop)),
            ..whole
        };
        let dimming = if *screen.get() == Screen::Title {
            0.85
        } else {
            0.7
        };
        root.insert((node, BackgroundColor(void.with_alpha(dimming))));
        root.with_children(|root| boxed_page(root, &kit, open, menu, window.width() / scale.0));
    }
}

fn title_page(root: &mut ChildSpawnerCommands, kit: &Kit, open: &OpenPage, menu: &Menu) {
    let shadow = TextShadow {
        offset: Vec2::splat(3.0),
        color: Color::BLACK,
    };
    root.spawn((kit.label(&menu.title, Type::Banner, Tone::Warning), shadow));
    let node = Node {
        width: px(390),
        max_height: percent(82),
        overflow: Overflow::clip_y(),
        ..column(px(4))
    };
    root.spawn((super::fit::Sheet, node)).with_children(|page| {
        intro(page, kit, open, menu);
        page.spawn(Node {
            height: px(20),
            flex_shrink: 0.0,
            ..default()
        });
        entries(page, kit, open, menu);
    });
}

fn boxed_page(root: &mut ChildSpawnerCommands, kit: &Kit, open: &OpenPage, menu: &Menu, room: f32) {
    let sheet = Node {
        // Under a `max_width`, layout would count the lines of its text at the full width.
        width: px((open.page.width as f32).min(0.98 * room)),
        max_height: percent(98),
        padding: UiRect::all(px(3 * kit.theme.size.gap)),
        overflow: Overflow::clip(),
        ..column(kit.gap())
    };
    root.spawn((
        super::fit::Sheet,
        kit.surface(sheet, kit.theme.surface.panel, false),
    ))
    .with_children(|sheet| {
        sheet.spawn(row(px(12))).with_children(|header| {
            if let Some(portrait) = menu.portrait {
                header.spawn(kit.icon(portrait, 48));
            }
            header.spawn((
                rest_of_row(default()),
                children![kit.paragraph(&menu.title, Type::Heading, Tone::Warning)],
            ));
            if open.page.style != PageStyle::Dialog && open.page.name != WORDS_PAGE {
                header.spawn(kit.button(Order::Explain, text!(kit, "menu.words")));
            }
            if open.page.can_be_left {
                header
                    .spawn(kit.button(Order::Cancel, text!(kit, "menu.back")))
                    .insert(OnPress(Choice::back()));
            }
        });
        intro(sheet, kit, open, menu);
        if open.page.is_searchable {
            sheet.spawn(match (open.search.as_str(), menu.entries.len()) {
                ("", _) => kit.label(text!(kit, "menu.type_to_search"), Type::Body, Tone::Faint),
                (search, found) => kit.label(
                    say!(kit, "menu.search_found", search, found),
                    Type::Body,
                    Tone::Warning,
                ),
            });
        }
        sheet
            .spawn(column(px(2)))
            .with_children(|list| entries(list, kit, open, menu));
        if let Some(card) = menu
            .entries
            .get(open.cursor)
            .and_then(|entry| entry.card.as_ref())
        {
            sheet.spawn((
                Node {
                    height: px(1),
                    flex_shrink: 0.0,
                    ..default()
                },
                BackgroundColor(colour(kit.theme.surface.border)),
            ));
            sheet
                .spawn(column(px(4)))
                .with_children(|below| kit.card(below, card));
        }
    });
}

fn intro(sheet: &mut ChildSpawnerCommands, kit: &Kit, open: &OpenPage, menu: &Menu) {
    let node = Node {
        flex_shrink: 1.0,
        min_height: px(0),
        overflow: Overflow::scroll_y(),
        ..column(px(0))
    };
    let mut intro = sheet.spawn((
        super::fit::Intro,
        node,
        ScrollPosition(Vec2::Y * open.scroll),
    ));
    intro.with_children(|intro| {
        intro.spawn(column(px(4))).with_children(|words| {
            kit.card(words, &menu.intro);
            legend(words, kit, menu);
        });
    });
    if open.hidden > 0.0 {
        intro.insert(Scrolls);
        scrollers(
            sheet,
            kit,
            [
                (text!(kit, "menu.earlier").into(), -3),
                (text!(kit, "menu.later").into(), 3),
            ],
        );
    }
}

fn legend(sheet: &mut ChildSpawnerCommands, kit: &Kit, menu: &Menu) {
    sheet
        .spawn(Node {
            flex_wrap: FlexWrap::Wrap,
            row_gap: px(3),
            ..row(px(0))
        })
        .with_children(|grid| {
            for (key, meaning) in &menu.legend {
                let cap = (
                    Node {
                        width: px(58),
                        justify_content: JustifyContent::End,
                        ..row(px(0))
                    },
                    children![kit.keycap(key.clone())],
                );
                let meaning = (
                    rest_of_row(default()),
                    children![kit.paragraph(meaning, Type::Small, Tone::Plain)],
                );
                grid.spawn((
                    Node {
                        width: percent(50),
                        ..row(px(8))
                    },
                    children![cap, meaning],
                ));
            }
        });
}

fn entries(list: &mut ChildSpawnerCommands, kit: &Kit, open: &OpenPage, menu: &Menu) {
    let end = open.scrolling_entries();
    let shown = open.top.min(end)..end.min(open.top + open.rows);
    let (above, below) = (shown.start, end - shown.end);
    let is_dense = open.page.style == PageStyle::Form
        || (open.page.columns > 1 && open.column_length() > ROOMY_COLUMN);
    let side_by_side = Node {
        align_items: AlignItems::Start,
        ..row(px(10))
    };
    list.spawn(side_by_side).with_children(|columns| {
        for nth in 0..open.page.columns {
            let indices = shown
                .clone()
                .skip(nth * open.column_length())
                .take(open.column_length());
            let node = Node {
                flex_basis: px(0),
                ..rest_of_row(column(px(if is_dense { 0 } else { 2 })))
            };
            columns.spawn(node).with_children(|list| {
                let mut heading = "";
                for index in indices {
                    let entry = &menu.entries[index];
                    if std::mem::replace(&mut heading, &entry.heading) != entry.heading {
                        let goes_on = menu.entries[..index]
                            .last()
                            .is_some_and(|it| it.heading == heading);
                        list.spawn(match goes_on {
                            true => kit.label(
                                say!(kit, "menu.heading_continued", heading),
                                Type::SmallBold,
                                Tone::Faint,
                            ),
                            false => kit.label(heading.to_owned(), Type::SmallBold, Tone::Warning),
                        });
                    }
                    entry_row(list, kit, open, menu, index, is_dense);
                }
            });
        }
    });
    if above + below > 0 {
        let rows = open.rows as isize;
        scrollers(
            list,
            kit,
            [
                (say!(kit, "menu.above_above", above), -rows),
                (say!(kit, "menu.below_below", below), rows),
            ],
        );
    }
    for pinned in end..menu.entries.len() {
        entry_row(list, kit, open, menu, pinned, is_dense);
    }
}

fn entry_row(
    list: &mut ChildSpawnerCommands,
    kit: &Kit,
    open: &OpenPage,
    menu: &Menu,
    index: usize,
    is_dense: bool,
) {
    let (entry, (height, icon_side)) = (
        &menu.entries[index],
        if is_dense { (22, 16) } else { (28, 32) },
    );
    let node = Node {
        min_height: px(height),
        padding: UiRect::axes(px(8), px(if is_dense { 1 } else { 2 })),
        ..row(px(8))
    };
    let mut line = match index == open.cursor {
        true => list.spawn(kit.surface(node, kit.theme.surface.raised, true)),
        false => list.spawn(Node {
            border: UiRect::all(px(1)),
            ..node
        }),
    };
    line.insert(MenuRow(index))
        .with_children(|line| entry_parts(line, kit, entry, icon_side));
    // Enter on a row of a form submits it, but a click there should not.
    let takes_clicks = open.page.style != PageStyle::Form || index + 1 == menu.entries.len();
    if let Some(choice) = entry.choice.clone().filter(|_| takes_clicks) {
        line.insert(OnPress(choice));
    }
}

/// For a mouse with no wheel.
fn scrollers(parent: &mut ChildSpawnerCommands, kit: &Kit, ways: [(String, isize); 2]) {
    parent.spawn(row(px(12))).with_children(|line| {
        for (label, rows) in ways {
            line.spawn((
                row(px(0)),
                OnPress(Choice::new(move |world| {
                    world.resource_mut::<Menus>().scroll(rows)
                })),
                children![kit.label(label, Type::Small, Tone::Faint)],
            ));
        }
        line.spawn(kit.label(text!(kit, "menu.click_page_keys"), Type::Small, Tone::Faint));
    });
}

fn entry_parts(line: &mut ChildSpawnerCommands, kit: &Kit, entry: &Entry, icon_side: i32) {
    if let Some(key) = entry.key {
        line.spawn(kit.keycap(key.to_string()));
    }
    if let Some(icon) = entry.icon {
        line.spawn(kit.icon(icon, icon_side));
    }
    let label = children![kit.paragraph(&entry.label, Type::Body, entry.tone)];
    if entry.options.is_empty() {
        line.spawn((rest_of_row(default()), label));
    } else {
        line.spawn((
            Node {
                width: px(140),
                flex_shrink: 0.0,
                ..default()
            },
            label,
        ));
        let choices = Node {
            flex_wrap: FlexWrap::Wrap,
            row_gap: px(4),
            padding: UiRect::vertical(px(1)),
            ..rest_of_row(row(px(4)))
        };
        line.spawn(choices).with_children(|choices| {
            entry
                .options
                .iter()
                .for_each(|option| alternative(choices, kit, option))
        });
    }
    if !entry.detail.is_empty() {
        line.spawn(kit.label(&entry.detail, Type::Small, Tone::Faint));
    }
}

fn alternative(parent: &mut ChildSpawnerCommands, kit: &Kit, option: &Alternative) {
    let surface = &kit.theme.surface;
    let node = Node {
        padding: UiRect::axes(px(9), px(3)),
        ..row(px(4))
    };
    let (fill, tone) = if option.is_taken {
        (surface.hovered, Tone::Warning)
    } else {
        (surface.panel, Tone::Faint)
    };
    parent
        .spawn((
            kit.surface(node, fill, option.is_taken),
            OnPress(option.choice.clone()),
        ))
        .with_children(|chip| {
            if let Some(icon) = option.icon {
                chip.spawn(kit.icon(icon, 32));
            }
            chip.spawn(kit.label(&option.label, Type::Body, tone));
        });
}
