import { type BehavioralSummary, readMetadata } from "@suss/behavioral-ir";
import fastapi from "@suss/pack-fastapi";
import flask from "@suss/pack-flask";
import { readFixture, routesOf } from "@suss/testing";
import { expect, test } from "vitest";
import sqlalchemy from "../src/index.js";

const MODELS = `import sqlalchemy as sa
from sqlalchemy.ext.hybrid import hybrid_property
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column, relationship
class Base(DeclarativeBase):
    id: Mapped[int] = mapped_column(primary_key=True)
class Shelf(Base):
    __tablename__ = "shelves"
    room = sa.Column(sa.String(20), nullable=False, unique=True)
    books = relationship("Book", backref="shelf")
class Book(Base):
    __tablename__ = "books"
    title: Mapped[str]
    pages: Mapped[int | None] = mapped_column("page_count", default=0)
    @hybrid_property
    def is_long(self): return self.pages > 500
loans = sa.Table("loans", Base.metadata, sa.Column("reader", sa.Text))
`;

const read = (body: string, models = MODELS): Promise<BehavioralSummary[]> =>
  readFixture({
    packs: [fastapi, sqlalchemy],
    files: {
      "models.py": models,
      "main.py": `from fastapi import Depends, FastAPI
from sqlalchemy import delete, func, select, text, update
from sqlalchemy.orm import Session
from models import *
app = FastAPI()
@app.get("/")
def handle(q: str = "", db: Session = Depends(lambda: Session())):
    ${body}
`,
    },
  });

/** Each access as `kind table fields by selector`. */
function accesses(summaries: BehavioralSummary[]): string[] {
  const effects = summaries.flatMap(({ transitions }) => transitions.flatMap((transition) => transition.effects));
  const lines = effects.flatMap((effect) => {
    if (effect.type !== "interaction" || effect.interaction.class !== "storage-access") return [];
    const {
      kind,
      fields,
      selector = [],
    } = effect.interaction as { kind: string; fields: string[]; selector?: string[] };
    return `${kind} ${Reflect.get(effect.binding.semantics, "container")} ${fields} by ${selector}`.trim();
  });
  return [...new Set(lines)];
}

const tables = (summaries: BehavioralSummary[]) =>
  Object.fromEntries(
    summaries
      .filter(({ metadata }) => metadata?.storageContract)
      .map((table) => [table.identity.name, readMetadata(table, "storageContract")]),
  );

test("models and tables declare their columns", async () => {
  const id = { name: "id", type: "integer", nullable: false, primary: true };
  expect(tables(await read("pass"))).toEqual({
    Shelf: {
      fieldSet: "exhaustive",
      lazyRelations: true,
      physicalTable: "shelves",
      fields: [
        id,
        { name: "room", type: "string", nullable: false, unique: true },
        { name: "books", derived: true, relation: "Book" },
      ],
    },
    Book: {
      fieldSet: "exhaustive",
      lazyRelations: true,
      physicalTable: "books",
      fields: [
        id,
        { name: "title", type: "text", nullable: false },
        { name: "pages", column: "page_count", type: "integer", nullable: true, hasDefault: true },
      ],
    },
    loans: {
      fieldSet: "exhaustive",
      lazyRelations: true,
      physicalTable: "loans",
      fields: [{ name: "reader", type: "text", nullable: true }],
    },
  });
});

test.each([
  ["db.scalars(select(Book).where(Book.title == q).order_by(Book.pages.desc()))", ["read Book * by title,pages"]],
  ["db.execute(select(Book.title).join(Shelf).filter_by(room=q))", ["read Book title by", "read Shelf  by room"]],
  ["db.query(Book).filter_by(isbn=q, is_long=True, shelf=None).first()", ["read Book * by isbn"]],
  ["db.scalar(select(Book).where(Book.isbn == q, Book.is_long))", ["read Book  by isbn", "read Book * by"]],
  ["return select(Book.isbn)", ["read Book  by isbn"]],
  ["(select(Book)\n      .where(Book.isbn == q))", ["read Book  by isbn"]],
  ["db.execute(select(sa.orm.aliased(Book).title))", ["read Book title by"]],
  ["db.execute(loans.insert().values([{'reader': q}]))", ["write loans reader by"]],
  ["db.get(Shelf, 1)", ["read Shelf * by id"]],
  ["db.add(Book(title=q))", ["write Book title by"]],
  ["db.execute(update(Book).where(Book.id == 1).values(pages=2))", ["write Book pages by id"]],
  ["db.query(Book).filter(Book.id.in_([1])).delete()", ["write Book  by id"]],
  ["db.execute(loans.insert().values(reader=q))", ["write loans reader by"]],
  ['db.execute(text("select room from shelves where id = :id"))', ["read shelves room by id"]],
  ["hasattr(Book, 'isbn'); getattr(Book, 'isbn', None)", []],
  ["hasattr(Book, 'isbn') and db.query(Book).filter(Book.isbn == q).all()", ["read Book * by"]],
  ["Book.isbn if getattr(Book, 'isbn', None) else None", []],
  ["Book.latest().title", []],
  ["(lambda field: field.in_([1]))(Book)", []],
  ["getattr(Book, '', None); Book.query", []],
  ["select(Book); {}.get(Book)", []],
])("%s", async (body, expected) => {
  expect(accesses(await read(body))).toEqual(expected);
});

test("only a SQLModel with table=True is a table", async () => {
  const models = `from sqlmodel import Field, Relationship, SQLModel
class HeroBase(SQLModel):
    name: str = Field(unique=True)
class Hero(HeroBase, table=True):
    id: int | None = Field(default=None, primary_key=True)
    age: int | None = None
    friends: list["Hero"] = Relationship()
`;
  const summaries = await read("db.execute(select(Hero).where(Hero.name == q))", models);
  expect(tables(summaries)).toMatchObject({
    Hero: {
      lazyRelations: true,
      physicalTable: "hero",
      fields: [{ name: "name", unique: true }, { name: "id" }, { name: "age", nullable: true }, { relation: "Hero" }],
    },
  });
  expect(Object.keys(tables(summaries))).toEqual(["Hero"]);
  expect(accesses(summaries)).toEqual(["read Hero * by name"]);
});

test("a method's queries are read through a field that is declared as a session, and a migration's are not", async () => {
  const query = "from models import *\nfrom sqlalchemy.orm import Session\n";
  const summaries = await readFixture({
    packs: [sqlalchemy],
    files: {
      "models.py": MODELS,
      "books.py": `${query}class Books:\n    session: Session\n    def titles(self): return self.session.execute(sa.select(Book.title))`,
      "versions/1.py": `${query}down_revision = None\ndef upgrade(db: Session): db.execute(sa.select(Book.isbn))`,
    },
  });
  expect(accesses(summaries)).toEqual(["read Book title by"]);
});

test("a column that is asked for with hasattr need not exist", async () => {
  const summaries = await read('db.query(Book).update({"title": q, "rank": q}) if hasattr(Book, "rank") else None');
  expect(accesses(summaries)).toEqual(["write Book title by"]);
});

test("a mixin's declared_attr is a column", async () => {
  const models = `import sqlalchemy as sa
from sqlalchemy.orm import DeclarativeBase, declared_attr
class Base(DeclarativeBase): pass
class Dated:
    @declared_attr
    def created_at(cls): return sa.Column(sa.DateTime)
class Run(Base, Dated):
    __tablename__ = "runs"`;
  const [table] = await readFixture({ packs: [sqlalchemy], files: { "models.py": models } });
  expect(table?.metadata).toHaveProperty("storageContract.fields", [expect.not.objectContaining({ derived: true })]);
});

test("an option of an update is no column", async () => {
  const summaries = await read('db.query(Book).update({"title": q}, synchronize_session=False)');
  expect(accesses(summaries)).toEqual(["write Book title by"]);
});

test("a filter from a dictionary names only the columns that there are", async () => {
  const summaries = await read(`scope = {"title": q, "tenant": q}
    db.query(Book).filter_by(isbn=q, **scope).all()`);
  expect(accesses(summaries)).toEqual(["read Book * by isbn,title"]);
});

test("SQL beside a change of the schema names no column for certain", async () => {
  const summaries = await read(`db.execute(sa.text("ALTER TABLE books ADD COLUMN title TEXT"))
    db.execute(sa.text("UPDATE books SET title = name"))`);
  expect(accesses(summaries).join()).not.toContain("name");
});

test("a subclass without a table adds its columns to its parent's", async () => {
  const models = `${MODELS}
class Atlas(Book):
    scale: Mapped[int]
class Novel(Book):
    __tablename__ = "novels"
    plot: Mapped[str]
`;
  const names = tables(await read("pass", models)).Book?.fields?.map(({ name }) => name);
  expect(names).toEqual(["id", "title", "pages", "scale"]);
});

test("fetching exactly one row gives a status only where its error is handled", async () => {
  const handler = `
from fastapi.responses import JSONResponse
@app.exception_handler(sa.exc.NoResultFound)
def missing(request, error): return JSONResponse({}, 404)`;
  const statuses = async (body: string) => routesOf(await read(body))["GET /"];
  expect(await statuses("db.query(Book).one()")).toEqual([200]);
  expect(await statuses(`db.query(Book).one()${handler}`)).toEqual([200, 404]);
  expect(await statuses(`db.query(Book).one_or_none()${handler}`)).toEqual([200]);
});

test("a migration's own models declare no tables", async () => {
  const files = { "revisions/first.py": `down_revision = None\n${MODELS}` };
  expect(tables(await readFixture({ packs: [sqlalchemy], files }))).toEqual({});
});

test.each([
  ["loans.c.due", ["read loans  by due"]],
  ["loans.columns.due", ["read loans  by due"]],
  ["loans.c.keys(), loans.name, loans.c.reader", []],
  ['loans.c.due if "due" in loans.c else None', []],
])("a column that a Core table lacks is still read: %s", async (expression, expected) => {
  expect(accesses(await read(`return ${expression}`))).toEqual(expected);
});

test("a Core table may have more columns when one of its items was not read", async () => {
  const models = `${MODELS}import audit
logs = sa.Table("logs", Base.metadata, sa.Column("line"), *audit.columns())
tags = sa.Table("tags", Base.metadata, sa.Column("word"), sa.UniqueConstraint("word"))
`;
  const { logs, tags } = tables(await read("pass", models));
  expect([logs?.fieldSet, tags?.fieldSet]).toEqual(["partial", "exhaustive"]);
});

test("a table may be declared without metadata", async () => {
  const models = `${MODELS}holds = sa.Table("holds", sa.Column("reader", sa.Text), sa.Column("day", sa.Text))\n`;
  const holds = (await read("pass", models)).find(({ identity }) => identity.name === "holds");
  expect(JSON.stringify(holds?.metadata)).toContain('"reader"');
});

test("a model that a test picks is given only the fields that the same test adds", async () => {
  const body = `model, given = Shelf, {"id": 1}
    if q == "book":
        model = Book
        given["title"] = q
    else:
        given["room"] = q
    db.add(model(**given))`;
  expect(accesses(await read(body)).sort()).toEqual(["write Book id,title by", "write Shelf id,room by"]);
});

test("a key that is not a column, and is there on some paths only, is not blamed on the model", async () => {
  const body = `given = {"id": 1, "colour": q}
    if is_book(): given["title"] = q
    db.add(Shelf(**given))`;
  expect(accesses(await read(body))).toEqual(["write Shelf id,colour by"]);
});

test("a row that is built from named fields and unread ones may set any column", async () => {
  expect(accesses(await read("db.add(Book(title=q, **parse(q)))"))).toEqual(["write Book title,* by"]);
});

test("a column that refers to another table says so", async () => {
  const summaries = await read(
    "pass",
    `${MODELS}links = sa.Table("links", Base.metadata, sa.Column("book", sa.ForeignKey("books.id")))`,
  );
  const links = summaries.find(({ identity }) => identity.name === "links");
  expect(readMetadata(links, "storageContract").fields).toEqual([{ name: "book", nullable: true, foreign: true }]);
});

test("a query through a model's own class method is read where no route leads", async () => {
  const models = `${MODELS}
Session = sa.orm.scoped_session(sa.orm.sessionmaker())
class Note(Base):
    __tablename__ = "notes"
    @classmethod
    def filter(cls, *tests): return Session.query(cls).filter(*tests)
def first_note(): return Note.filter(Note.id == 1).first()
`;
  expect(accesses(await read("pass", models))).toContain("read Note * by id");
});

test("a row that is refreshed may hold other values than it was given", async () => {
  const summaries = await read(`book = Book(title="draft")
    db.add(book)
    db.refresh(book)
    from fastapi import HTTPException
    if book.title != "draft": raise HTTPException(409)`);
  expect(routesOf(summaries)).toEqual({ "GET /": [200, 409] });
});

test("get_or_404 answers 404 for a model that was not read", async () => {
  const main = `import library
from flask import Flask
@Flask(__name__).get("/")
def read(): return library.User.query.get_or_404(1)`;
  const summaries = await readFixture({ packs: [flask, sqlalchemy], files: { "main.py": main } });
  expect(routesOf(summaries)).toEqual({ "GET /": [200, 404] });
});

test("a row's column is its value, and not the class's column", async () => {
  const main = `from flask import Flask, abort
from flask_sqlalchemy import SQLAlchemy
db = SQLAlchemy()
class Note(db.Model):
    deleted_at = db.Column(db.DateTime)
@Flask(__name__).get("/")
def read(): return abort(410) if db.session.get(Note, 1).deleted_at else {}`;
  const summaries = await readFixture({ packs: [flask, sqlalchemy], files: { "main.py": main } });
  expect(routesOf(summaries)).toEqual({ "GET /": [200, 410] });
});

test.each([
  ["book.title = q", ["write Book title by"]],
  ["setattr(book, q, 1)", ["write Book * by"]],
  ["book.note = q", []],
  ["book.shelf = None", []],
])("on a loaded row, %s", async (change, writes) => {
  const found = accesses(await read(`book = db.get(Book, 1); ${change}`));
  expect(found.filter((line) => line.startsWith("write"))).toEqual(writes);
});

test("a column may be deferred, and named by a keyword after its type", async () => {
  const models = MODELS.replace(/room = .*/, 'room = sa.orm.deferred(sa.Column(sa.String(20), name="room_name"))');
  const tables = (await read("pass", models)).map((summary) => readMetadata(summary, "storageContract"));
  expect(tables.flatMap(({ fields = [] }) => fields)).toContainEqual(
    expect.objectContaining({ name: "room", column: "room_name" }),
  );
});

test("an attribute that __declare_last__ adds is no missing column", async () => {
  const models = `${MODELS}class Score(Base):
    __tablename__ = "scores"
    @classmethod
    def __declare_last__(cls):
        cls.rank = column_property(cls.id * 2)
`;
  const found = accesses(await read("return db.query(Score.id).filter(Score.rank > 1, Score.gone > 1).all()", models));
  expect([found.join().includes("rank"), found.join().includes("gone")]).toEqual([false, true]);
});

test("a model is placed at its class when a base has an __init_subclass__ of its own", async () => {
  const models = `${MODELS}class Versioned:
    def __init_subclass__(cls):
        super().__init_subclass__()
class Note(Versioned, Base):
    __tablename__ = "notes"
`;
  const { location } = (await read("pass", models)).find(({ identity }) => identity.name === "Note");
  expect(models.split("\n")[location.range.start - 1]).toBe("class Note(Versioned, Base):");
});

test("set-up code that goes through many classes reads no column", async () => {
  const models = `${MODELS}def register(each): return each.label
for each in [Shelf, Book]: register(each)
`;
  expect(accesses(await read("pass", models))).toEqual([]);
});

test("a relationship that a declared_attr method gives is a field of the row", async () => {
  const models = `${MODELS}
from sqlalchemy.orm import declared_attr
class Note(Base):
    __tablename__ = "notes"
    @declared_attr
    def book(cls): return relationship(Book)
`;
  const summaries = await read("db.get(Note, 1)", models);
  const note = summaries.find(({ identity }) => identity.name === "Note");
  expect(note && readMetadata(note, "storageContract")?.fields).toContainEqual({
    name: "book",
    derived: true,
    relation: "Book",
  });
});

test("a table that a subclass shares is its parent's", async () => {
  const summaries = await read("pass", `${MODELS}class Atlas(Book):\n    scale: Mapped[int]\n`);
  const owners = summaries.filter((each) => readMetadata(each, "storageContract").physicalTable === "books");
  expect(owners.map(({ identity }) => identity.name)).toEqual(["Book"]);
  expect(JSON.stringify(owners)).toContain('"scale"');
});

test("a column that is named before any call is placed in its function", async () => {
  const summaries = await read("return Book.lost");
  const { location, transitions } = summaries.find(({ kind }) => kind === "handler");
  const access = transitions[0].effects.find(({ type }) => type === "interaction");
  expect(access.location.start).toBe(location.range.start);
});
