<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="a" tilewidth="8" tileheight="8" tilecount="1" columns="1">
 <image source="quarts@2x 100%.png" width="8" height="8"/>
</tileset>
