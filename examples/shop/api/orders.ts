import { Router } from "express";
import { findOrder, saveOrder, takeFromStock } from "./store.js";

export const orders = Router();

orders.get("/:id", (req, res) => {
  const order = findOrder(req.params.id);
  if (!order) return res.status(404).json({ error: "No such order" });
  res.json({ id: order.id, sku: order.sku, quantity: order.quantity });
});

orders.post("/", (req, res) => {
  const { sku, quantity } = req.body;
  if (!sku || !quantity) return res.status(400).json({ error: "Give a sku and a quantity" });
  if (!takeFromStock(sku, quantity)) return res.status(409).json({ error: "Out of stock" });
  res.status(201).json({ id: saveOrder(sku, quantity) });
});
