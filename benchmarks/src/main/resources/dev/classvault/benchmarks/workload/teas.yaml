openapi: 3.0.3
info:
  title: Teas
  version: "1"
paths:
  /teas:
    get:
      operationId: listTeas
      responses:
        "200":
          description: Every tea.
          content:
            application/json:
              schema:
                type: array
                items:
                  $ref: "#/components/schemas/Tea"
components:
  schemas:
    Tea:
      type: object
      required: [name]
      properties:
        name:
          type: string
        price:
          type: number
