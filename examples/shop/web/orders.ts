export async function describeOrder(id: string): Promise<string> {
  const response = await fetch(`/orders/${id}`);
  if (response.status === 404) return "We could not find that order.";
  const order = await response.json();
  return `${order.quantity} of ${order.sku}`;
}

export async function placeOrder(sku: string, quantity: number): Promise<string> {
  const response = await fetch("/orders", {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ sku, quantity }),
  });
  if (response.status === 400) return "Choose an item and a quantity.";
  const order = await response.json();
  return `Thank you! Your order number is ${order.id}.`;
}
