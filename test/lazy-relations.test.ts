// A SQLAlchemy row fetches its relations with no query in the source.
import { checkAll } from "@suss/checker";
import fastapi from "@suss/pack-fastapi";
import sqlalchemy from "@suss/pack-sqlalchemy";
import { readFixture } from "@suss/testing";
import { expect, test } from "vitest";

const source = (inShelf: string, inBook: string, fetched: string) => `from fastapi import Depends, FastAPI
from sqlalchemy import select
from sqlalchemy.orm import DeclarativeBase, Mapped, Session, mapped_column, relationship
class Base(DeclarativeBase):
    id: Mapped[int] = mapped_column(primary_key=True)
class Shelf(Base):
    __tablename__ = "shelves"
    ${inShelf}
class Book(Base):
    __tablename__ = "books"
    title: Mapped[str]
    ${inBook}
app = FastAPI()
@app.get("/")
def handle(db: Session = Depends(lambda: Session())):
    return [db.scalars(select(Book.id)).all(), db.scalars(select(${fetched})).all()]
`;

test.each([
  ['books = relationship("Book")', "", "Shelf", []],
  ["", 'shelf = relationship("Shelf", backref="books")', "Shelf", []],
  ['books = relationship("Book")', "", "Shelf.id", ["title"]],
  ["", "", "Shelf", ["title"]],
])("with %j, %j and a query for %s, the unused columns are %j", async (inShelf, inBook, fetched, expected) => {
  const files = { "main.py": source(inShelf, inBook, fetched) };
  const { findings } = checkAll(await readFixture({ packs: [fastapi, sqlalchemy], files }));
  expect(findings.map(({ provider }) => provider.field)).toEqual(expected);
});
