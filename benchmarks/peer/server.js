// boardgame.io's own server, on loopback. With a folder as its argument it uses the FlatFile store, and otherwise memory.
const { FlatFile, Origins, Server } = require("boardgame.io/server");
const { FarApart } = require("./game");

const dir = process.argv[2];
const server = Server({ games: [FarApart], origins: [Origins.LOCALHOST], db: dir && new FlatFile({ dir }) });
// It takes a port but no address, and would listen on every interface.
const listen = server.app.listen.bind(server.app);
server.app.listen = (port, ready) => listen(port, "127.0.0.1", ready);
server.run(0).then(({ appServer }) => console.log(`http://127.0.0.1:${appServer.address().port}`));
