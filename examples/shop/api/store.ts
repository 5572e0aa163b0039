import { randomUUID } from "node:crypto";

interface Order {
  id: string;
  sku: string;
  quantity: number;
}

const stock = new Map([["teapot", 3]]);
const saved = new Map<string, Order>();

export function findOrder(id: string): Order | undefined {
  return saved.get(id);
}

export function saveOrder(sku: string, quantity: number): string {
  const id = randomUUID();
  saved.set(id, { id, sku, quantity });
  return id;
}

export function takeFromStock(sku: string, quantity: number): boolean {
  const left = (stock.get(sku) ?? 0) - quantity;
  if (left < 0) return false;
  stock.set(sku, left);
  return true;
}
