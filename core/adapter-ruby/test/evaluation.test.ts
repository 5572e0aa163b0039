import { definePack } from "@suss/extractor";
import { readFixture } from "@suss/testing";
import { describe, expect, it } from "vitest";

/** Runs a program and gives what it passed to `Probe.see`. */
async function seen(program: string, files: Record<string, string> = {}): Promise<unknown> {
  let result: unknown = "nothing was seen";
  const probe = definePack({
    name: "probe",
    language: "ruby",
    entries: [{ files: /^main\.rb$/, run: (file, context) => void context.entries(context.module(file)) }],
    rows: [
      {
        type: "call",
        on: "Probe.see",
        run({ args: [value] }, context) {
          result = context.items(value)?.map((item) => context.primitive(item)) ?? context.primitive(value);
          return value;
        },
      },
    ],
  });
  await readFixture({ packs: [probe], files: { ...files, "main.rb": program } });
  return result;
}

// Each value is what Ruby 3.1 with Active Support gives.
const EXPRESSIONS: [string, unknown][] = [
  ["{ a: { b: 1 } }.deep_merge(a: { c: 2 })[:a].values", [1, 2]],
  ["given = { a: 1 }\ngiven.with_defaults!(a: 2, b: 3)\n[given[:a], given[:b]]", [1, 3]],
  ['path = +"/A"\npath << "/" << "b"\npath.downcase!\npath', "/a/b"],
  ["[loop { break 1 }, [2, 3].each { |n| break n }, while true do break 4 end]", [1, 2, 4]],
  [
    "class A; end\nclass B < A; end\n[B.new.instance_of?(A), B.new.instance_of?(B), 'a'.instance_of?(String)]",
    [false, true, true],
  ],
  ["[1, 2].each { |n| begin; break :left; rescue Taken; retry; end }", "left"],
  ["[1, 2, 3].filter_map { |n| n == 2 && :two }", ["two"]],
  ["list = [1]\nlist << 2 << 3\nlist", [1, 2, 3]],
  ["def inner(a, b = 2, c:) = [a, b, c]\ndef outer(...) = inner(...)\nouter(1, c: 3)", [1, 2, 3]],
  ["def inner(a, c:) = [a, c]\nruby2_keywords def outer(*args) = inner(*args)\nouter(1, c: 3)", [1, 3]],
  ["given = { a: 1, b: 2 }\ngiven.delete(:a)\n[given.size, given.key?(:a), { a: 5 }.merge(given)[:a]]", [1, false, 5]],
  ["list = [1, 2, 3, {}]\nlist.extract_options!\n[list.pop, list.shift, *list]", [3, 1, 2]],
  ['"a#{1 + 1}#{nil}"', "a2"],
  ["[1 << 40, (1 << 2 | 1) & 6, 8 << -1]", [2 ** 40, 4, 4]],
  ["0 && '' && :yes", "yes"],
  ["[catch(:a) { catch(:b) { throw :a, 1 }; 2 }, catch(:a) { 3 }]", [1, 3]],
  ["r = Struct.new(:ok, :code).new(false, 409)\ncase r\nin { ok: true } then 0\nin { code: } then code\nend", 409],
  ["case Struct.new(:a, :b).new(1, 2)\nin [_, b] then b\nend", 2],
  ["r = OpenStruct.new(success?: false, code: 402); [r.success?, r.code]", [false, 402]],
  ["x = 1 if false; x.nil?", true],
  ["x ||= 2; x += 1; x", 3],
  ["a, (b, c), *d = 1, [2, 3], 4; [a, b, c, d.first]", [1, 2, 3, 4]],
  ["case 204 when 200..299 then :ok else :bad end", "ok"],
  ["case 'x' when Integer then 1 when String then 2 end", 2],
  ["case { ok: true, n: 2 }\nin { ok: false } then 0\nin { n: } then n\nend", 2],
  ['{ a: 1, b: 2 }.map { |k, v| "#{k}#{v}" }', ["a1", "b2"]],
  ["%w[a b].each_with_index.map { |x, i| x + i.to_s }", ["a0", "b1"]],
  ["[1, 2, 3].select { _1 > 1 }.map(&:to_s).join('-')", "2-3"],
  ["[1, 2].map { |n| next 0 if n == 1; n }", [0, 2]],
  ["(%i[a b c] - [:b]) + [:d]", ["a", "c", "d"]],
  ["{ a: { b: 1 } }.merge(c: 2).dig(:a, :b)", 1],
  ["{ a: 1 }.fetch(:b) { 5 }", 5],
  ["[''.blank?, ' a'.present?, [].presence.nil?, nil.try(:size).nil?]", [true, true, true, true]],
  ["'/%s/%d' % ['a', 2]", "/a/2"],
  ["['people'.singularize, 'Admin::LineItem'.tableize, 'api/v1'.camelize]", ["person", "admin/line_items", "Api::V1"]],
  ["[IndexError, ArgumentError].map { |cls| KeyError.new.is_a?(cls) }", [true, false]],
  ["URI('https://a.test/b').path", "/b"],
  ["Struct.new(:a, :b).new(1, 2).b", 2],
];

const PROGRAMS: [string, string, unknown][] = [
  ["finds a module among a class's ancestors", "module M; end\nclass A\n include M\nend\nProbe.see(A < M)", true],
  ["yields and returns from a block", "def a = yield(1)\ndef b\n a { |n| return n + 1 }\n 0\nend\nProbe.see b", 2],
  [
    "passes arguments on to super",
    "class A\n def f(x, y: 1) = x + y\nend\nclass B < A\n def f(x, y: 5) = super\nend\nProbe.see B.new.f(1)",
    6,
  ],
  ["takes keywords as an options hash", "def f(options = {}) = options[:a]\nProbe.see f(a: 3)", 3],
  [
    "runs a singleton class",
    "class A\n class << self\n  attr_accessor :x\n  def y = x\n end\nend\nA.x = 4\nProbe.see A.y",
    4,
  ],
  ["extends a module with itself", "module A\n extend self\n def f = 1\nend\nProbe.see A.f", 1],
  ["defines methods in a loop", "class A\n %w[x y].each { |n| define_method(n) { n } }\nend\nProbe.see A.new.y", "y"],
  ["delegates", "class A\n delegate :size, to: :all\n def all = [1]\nend\nProbe.see A.new.size", 1],
  [
    "includes a concern",
    "module C\n extend ActiveSupport::Concern\n included { class_attribute :n, default: 1 }\n class_methods { def twice = n * 2 }\nend\nclass A\n include C\nend\nclass B < A\n self.n = 5\nend\nProbe.see [A.twice, B.twice]",
    [2, 10],
  ],
  ["does not take a missing method for nil", "class A\nend\nProbe.see A.new.other.nil?", undefined],
];

describe("evaluating Ruby", () => {
  it.each(EXPRESSIONS)("%s", async (expression, value) => {
    expect(await seen(`Probe.see((${expression}))`)).toEqual(value);
  });

  it.each(PROGRAMS)("%s", async (_, program, value) => {
    expect(await seen(program)).toEqual(value);
  });

  it("looks constants up lexically, loading and reopening classes", async () => {
    const files = {
      "app/limit.rb": "LIMIT = 1\n",
      "app/shop.rb": "module Shop\n  LIMIT = 2\nend\n",
      "app/shop/cart.rb": "module Shop\n  class Cart\n    def limit = LIMIT\n  end\nend\n",
      "lib/more.rb": "class Shop::Cart\n  def outer = LIMIT\nend\n",
    };
    expect(await seen("Probe.see [Shop::Cart.new.limit, Shop::Cart.new.outer]", files)).toEqual([2, 1]);
  });
});
